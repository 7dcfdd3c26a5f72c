"""What several test files share."""

import os
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
TOPOTYPE = [os.environ["TOPOTYPE_BIN"]] if "TOPOTYPE_BIN" in os.environ else [sys.executable, "-m", "topotype"]
