"""What kind of network is this?"""

from ._compare import *  # noqa: F403
from ._fit import *  # noqa: F403
from ._generate import *  # noqa: F403
from ._graph import *  # noqa: F403
from ._identify import *  # noqa: F403
from ._many import *  # noqa: F403
from ._metrics import *  # noqa: F403
from ._native import __version__ as __version__
from ._result import Result as Result
from ._significance import *  # noqa: F403
from ._study_types import *  # noqa: F403
from ._study_walks import *  # noqa: F403
from ._sweep import *  # noqa: F403
from ._walk import *  # noqa: F403
