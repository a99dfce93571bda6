# PyInstaller's recipe, for the folder that bundle.py lays out. Its arguments are scripts for the app to run first.
import re
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(SPECPATH)
PYGLET = Path(find_spec("pyglet").origin).parent
# Libraries that differ too much between Linux systems to rely on. The graphics libraries must be the player's own.
CARRIED = ["libffi*", "libbz2*", "liblzma*", "libssl*", "libcrypto*"]
# What the libraries import only if it is there, or only when asked.
UNUSED = """
    PIL tkinter setuptools pkg_resources mypy pytest hypothesis rich pygments yaml sqlite3
    numpy.array_api numpy.distutils numpy.f2py numpy.testing pyglet.experimental pyglet.gui pyglet.model
""".split()


def modules(package):
    """Both packages import many of their modules by name, which PyInstaller cannot follow."""
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


files = [path for path in (HERE / "retro_crib").rglob("*") if path.is_file() and path.suffix != ".py"]
datas = [(str(path), str(path.parent.relative_to(HERE))) for path in [*files, HERE / "LICENSE.txt"]]
for need in (HERE / "needs.txt").read_text().splitlines():  # for their licences
    datas += copy_metadata(re.match(r"[\w.-]+", need)[0])
# autobahn, which magic-wormhole speaks to its server with, reads its own C sources when it is imported.
datas += collect_data_files("autobahn", includes=["nvx/*.c"])
for folder in sys.base_prefix, sysconfig.get_path("stdlib"):
    datas += [(str(path), "python-licence") for path in Path(folder).glob("LICENSE*.txt")]

found = Analysis(
    ["launcher.py"],
    pathex=[str(HERE)],
    datas=datas,
    hiddenimports=[name for name in modules(HERE / "retro_crib") + modules(PYGLET) if not name.startswith(tuple(UNUSED))],
    excludes=UNUSED,
    runtime_hooks=sys.argv[1:],
)
if sys.platform == "linux":
    found.exclude_system_libraries(CARRIED)
archive = PYZ(found.pure)


def program(name, console):
    icon = "icon.ico" if sys.platform == "win32" else None
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# On Windows a program has a console always or never, so there is one for the commands and one for a double click.
programs = [program("retro-crib", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Retro Crib", console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="retro-crib", upx=False)
if sys.platform == "darwin":
    # Without a reason to show, macOS 15 may refuse the home network without asking.
    plist = {"NSLocalNetworkUsageDescription": "Retro Crib finds and joins games on your home network."}
    BUNDLE(folder, name="Retro Crib.app", icon="icon.icns", bundle_identifier="retro-crib", info_plist=plist)
