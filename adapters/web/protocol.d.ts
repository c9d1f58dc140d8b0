// Made from bot/page/protocol.py by `python -m tools.page_types`.

interface EnterData {
  type: "enter";
  key?: string;
  code?: string;
  guest?: string;
  launch?: string;
  name?: string | null;
  locale?: string;
  is_visible?: boolean;
}

interface ActData {
  type: "act";
  id: string;
  data: string;
}

interface VisibleData {
  type: "visible";
  is_visible: boolean;
}

interface ShownData {
  type: "shown";
  serial: number;
}

interface WhyNotData {
  type: "why";
  faces: Array<string>;
}

interface ControlData {
  label: string;
  data?: string;
  url?: string;
  is_primary?: boolean;
  confirm?: string;
  asks?: string;
}

interface CardData {
  face: string;
  is_raised?: boolean;
}

interface GroupData {
  cards: Array<CardData>;
  caption?: string;
}

interface RowData {
  groups: Array<GroupData>;
  label?: string;
}

interface PanelData {
  lines?: Array<Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>>;
  rows?: Array<RowData>;
  controls?: Array<Array<ControlData>>;
}

interface SeatData {
  player: number;
  name: string;
  total: number;
  is_mine?: boolean;
  note?: string;
  role?: string;
  held?: number;
  said?: string;
  played?: Array<GroupData>;
  laid?: Array<RowData>;
  gain?: number | null;
  forfeit?: string;
  has_won?: boolean;
  is_awaited?: boolean;
  deadline?: number;
}

interface PickData {
  places: Array<Array<number>>;
  data: string;
  label?: string;
}

interface TapData {
  label: string;
  data?: string;
  further?: Array<TapData>;
}

interface TurnData {
  serial: number;
  deadline?: number;
  length?: number;
  pick_label?: string;
  picks?: Array<PickData>;
  taps?: Array<TapData>;
  confirms_taps?: boolean;
  hint?: ControlData | null;
  correction?: Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;
}

interface WordsData {
  type: "words";
  language: string;
  words: Record<string, string>;
  now: number;
}

interface EnteredData {
  type: "entered";
  key?: string;
  guest?: string;
}

interface FacesData {
  type: "faces";
  images: Record<string, string>;
  labels: Record<string, string>;
}

interface DoorData {
  type: "door";
  lines: Array<Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>>;
  button?: string;
  name?: string;
  error?: string;
}

interface HomeData {
  type: "home";
  name: string;
  tables: Array<ControlData>;
  games: Array<PanelData>;
  menu: Array<ControlData>;
}

interface TableData {
  type: "table";
  title: string;
  subtitle: string;
  phase: "closed" | "hand" | "lobby" | "result";
  seats: Array<SeatData>;
  deal?: string;
  events?: number;
  latest?: Array<Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>>;
  effect?: "" | "bomb" | "reveal";
  middle?: PanelData | null;
  result?: PanelData | null;
  notice?: Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;
  hand?: Array<GroupData>;
  picks_one?: boolean;
  prompt?: Array<Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>>;
  turn?: TurnData | null;
  controls?: Array<Array<ControlData>>;
  reactions?: Array<ControlData>;
  menu?: Array<ControlData>;
}

interface LessonData {
  type: "lesson";
  table: TableData;
}

interface SheetData {
  type: "sheet";
  panel: PanelData;
  image?: string;
  link?: string;
  file?: [string, string] | null;
}

interface HintData {
  type: "hint";
  line: Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;
  move: ControlData;
}

interface BecauseData {
  type: "because";
  faces: Array<string>;
  line: Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;
}

interface NewsData {
  type: "news";
  line: Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;
  player?: number;
  is_refusal?: boolean;
  control?: ControlData | null;
}

interface DoneData {
  type: "done";
  id: string;
  is_refused?: boolean;
  closes_sheet?: boolean;
}

type Line = Array<[string, "" | "bold" | "code" | "countdown" | "link" | "mention" | "time", string]>;

type FromPage = EnterData | ActData | VisibleData | ShownData | WhyNotData;

type Frame = WordsData | EnteredData | FacesData | DoorData | HomeData | TableData | LessonData | SheetData | HintData | BecauseData | NewsData | DoneData;
