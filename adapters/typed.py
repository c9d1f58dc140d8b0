"""Reads the commands that people type into a message, in whichever way their keyboard allows."""

import re
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat import Answer, Command, EventHandler
from bot.commands.catalogue import BY_NAME
from games.text import fold, simplify

# Telegram's menu takes no Chinese names, but people type them.
_CHINESE = {
    "play": "开局 开桌",
    "join": "加入 入座",
    "addbot": "加电脑",
    "deal": "发牌",
    "hand": "手牌",
    "table": "牌桌",
    "move": "出牌",
    "hint": "提示",
    "learn": "学习 教学",
    "rules": "规则",
    "scores": "比分 战绩",
    "tables": "我的牌桌",
    "invite": "邀请",
    "say": "说",
    "nudge": "催 催一下 催促",
    "nextgame": "下次叫我",
    "settings": "设置 设定",
    "score": "算胡",
    "pad": "记分 计分",
    "replay": "回放 复盘",
    "verify": "验证",
    "pause": "暂停",
    "resume": "继续",
    "kick": "踢人",
    "leave": "离开",
    "end": "结束",
    "help": "帮助 说明",
    "start": "开始",
}
_ALIASES = {word: name for name, words in _CHINESE.items() for word in words.split()}
# These may run into what follows them. Without a slash, only those that take a game.
_TAKE_A_GAME = {"play", "learn", "rules"}
_TAKE_TEXT = _TAKE_A_GAME | {"addbot", "move", "say", "settings", "score", "pad", "kick"}
# In private these need no slash. No game has such a move, and none of them costs a seat.
_BARE = {"?": "help"} | {name: name for name in ("help", "hint", "rules", "scores", "settings")}
_BARE |= {word: name for word, name in _ALIASES.items() if BY_NAME[name].by_button}

_LATIN = "A-Za-z0-9_Ａ-Ｚａ-ｚ０-９"
# A Chinese keyboard gives 、 for the slash, and its users leave out spaces: "/play水鱼".
_LINE = re.compile(
    rf"""[\s\u200b-\u200f\u2060\ufeff]*
    (?: [@＠](?P<called>[{_LATIN}]+) [\s,:，：]* )?
    (?P<slash>[/／、]\s*)?
    (?P<word> [{_LATIN}]+ | [^\s@＠{_LATIN}]* )
    (?: [@＠](?P<suffix>[{_LATIN}]+) )?
    (?P<rest>.*)""",
    re.VERBOSE | re.DOTALL,
)
_MESSAGES_REMEMBERED = 10_000


class Typed(NamedTuple):
    name: str
    text: str = ""


def read(
    line: str, *, is_private: bool, is_reply: bool = False, username: str = ""
) -> Typed | None:
    """None for what is not said to this bot. `is_reply`: it answers one of the bot's messages."""
    match, me = _LINE.fullmatch(line), username.lower()
    assert match
    word, run_on = _split_off(match["word"], _TAKE_TEXT if match["slash"] else _TAKE_A_GAME)
    rest = (run_on + match["rest"]).split()
    name, slash = _ALIASES.get(word, word), match["slash"]
    named = {fold(bot) for bot in match.group("called", "suffix") if bot}
    if rest and fold(rest[-1]) == f"@{me}":
        named.add(fold(rest.pop())[1:])
    command, is_known, is_to_us = Typed(name, " ".join(rest)), name in BY_NAME, named == {me}
    if named and not (is_to_us or is_private):
        return None
    if slash and is_known:
        return command
    if slash in ("/", "／") and word and (is_to_us or is_private or is_reply):
        return command  # the host says that there is no such command
    if is_to_us and match["called"]:
        return command if is_known else Typed("start")
    if not is_private or not line.strip():
        return None
    if word in _BARE and not named and not (rest and word.isascii()):
        return command._replace(name=_BARE[word])
    return Typed("move", " ".join(line.split()))


def read_reply(line: str) -> Typed | None:
    """Bare words in answer to one of the bot's messages in a group may be a move, or just talk."""
    words = line.split()
    return Typed("move", " ".join(words)) if words and words[0][0] not in "/／@＠" else None


def _split_off(typed: str, commands: set[str]) -> tuple[str, str]:
    """The first word, and what was typed after it without a space."""
    word = simplify(typed)
    for alias, name in _ALIASES.items():
        if name in commands and word.startswith(alias) and word not in _ALIASES:
            return alias, typed[len(alias) :]
    return word, ""


class _Earlier(NamedTuple):
    typed: Typed
    was_refused: bool


class TypedCommands:
    """Hands typed commands to the host. One that it refused can be put right by an edit."""

    def __init__(self, host: EventHandler) -> None:
        self._host = host
        self._earlier: LRUCache[tuple[str, str], _Earlier] = LRUCache(_MESSAGES_REMEMBERED)

    def remembers(self, chat: str, message: str) -> bool:
        return (chat, message) in self._earlier

    async def handle(self, command: Command, message: str) -> Answer:
        key, typed = (command.place.chat, message), Typed(command.name, command.text)
        if command.edited and (earlier := self._earlier.get(key)):
            if earlier.typed == typed:  # a reaction or a link's preview counts as an edit too
                return Answer()
            command = replace(command, edited=not earlier.was_refused)
        answer = await self._host.handle(command)
        self._earlier[key] = _Earlier(typed, answer.refused and not command.edited)
        return answer
