"""What the server of `launching` imports before it forks. Plug-ins are found only afterwards."""

import gc
import importlib
import pkgutil

for name in ("alembic.command", "alembic.config", "sqlalchemy.dialects.sqlite"):
    importlib.import_module(name)
for package in map(importlib.import_module, ("adapters", "bot", "games")):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if ".migrations" not in module.name:
            importlib.import_module(module.name)
gc.freeze()  # or each fork's first collection would copy every page
