from tests.support.telegram.server import TelegramStandIn

__all__ = ["TelegramStandIn"]
