"""The links, commands, flags and paths in the docs exist, and the docs leave out no command and no flag."""

import argparse
import os
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest

from retro_crib.app.cli import build_parser

ROOT = Path(__file__).resolve().parents[1]
SOURCE_FOLDERS = ("retro_crib", "tests", "tools", "docs", ".github", ".ci")
SOURCE_ENDINGS = (".py", ".a", ".c", ".ino", ".sh", ".npz", ".cfg", ".toml", ".yml", ".spec", ".md")
TEXT_ENDINGS = (*SOURCE_ENDINGS, ".txt", "")
COMMANDS_PAGE = "docs/reference/commands.md"
FENCED = re.compile(r"^ *```.*?\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")


def project_files():
    """Walk the folders instead of asking git, because the tests also run in a copy that has no repository."""
    found = [path.name for path in ROOT.iterdir() if path.is_file() and not path.name.startswith(".")]
    for top in SOURCE_FOLDERS:
        for folder, subfolders, names in os.walk(ROOT / top):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            found += [Path(folder, name).relative_to(ROOT).as_posix() for name in names]
    return sorted(found)


FILES = project_files()
PAGES = [name for name in FILES if name.endswith(".md")]
each_page = pytest.mark.parametrize("page", PAGES)


@cache
def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def code_in(text):
    """Return each line of the fenced blocks, and each span between backticks."""
    lines = [line for block in FENCED.findall(text) for line in block.replace("\\\n", " ").splitlines()]
    spans = re.findall(r"`([^`]+)`", FENCED.sub("", text))
    return [" ".join(code.split()) for code in lines + spans]


# Links.


def anchors(text):
    """Name the headings as GitHub does. It numbers those that would otherwise share a name."""
    names = []
    for heading in re.findall(r"^#+ +(.*)", FENCED.sub("", text), re.MULTILINE):
        words = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", heading.strip())
        names.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    repeats = [names[:place].count(name) for place, name in enumerate(names)]
    return {f"{name}-{count}" if count else name for name, count in zip(names, repeats, strict=True)}


def is_in_project(name):
    """Compare the spelling too, because GitHub minds the letter case even where the disk does not."""
    return any(file == name or file.startswith(f"{name}/") for file in FILES)


def leads_somewhere(page, target):
    path, _, anchor = unquote(target).partition("#")
    name = Path(os.path.normpath(Path(page).parent / path)).as_posix() if path else page
    if not is_in_project(name):
        return False
    return not anchor or (name.endswith(".md") and anchor in anchors(read(name)))


def dead_links(page, text):
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", text))
    targets = re.findall(r"\]\(([^)\s]+)", prose)
    targets += re.findall(r'(?:src|href)="(.*?)"', prose)
    targets += re.findall(r"^\[.+?\]: +(\S+)", prose, re.MULTILINE)
    return [target for target in targets if not re.match("[a-z]+:", target) and not leads_somewhere(page, target)]


@each_page
def test_every_link_and_picture_leads_somewhere(page):
    assert dead_links(page, read(page)) == []


def test_every_page_of_the_docs_is_linked_from_another():
    linked = {
        Path(os.path.normpath(Path(page).parent / path)).as_posix()
        for page in PAGES
        for path in re.findall(r"\]\(([^)#]+\.md)", read(page))
    }
    assert [page for page in PAGES if page.startswith("docs/") and page not in linked] == []


# Commands and flags.


def flags_of(parser):
    return {flag for action in parser._actions for flag in action.option_strings if flag.startswith("--")}


PARSER = build_parser()
COMMANDS = next(action.choices for action in PARSER._actions if isinstance(action, argparse._SubParsersAction))
GAME_FLAGS = flags_of(PARSER).union(*map(flags_of, COMMANDS.values()))


def source_of_tool(module):
    return f"{module.replace('.', '/')}.py"


def flags_of_tool(name):
    """Read the flags from the source, because some tools import packages that the tests do not have."""
    return set(re.findall(r'add_argument\(\s*"(--[a-z0-9-]+)"', read(name)))


def faults_in_call(arguments):
    """Check the arguments of one call of the game. A call that names no command is one of `play`."""
    first = arguments.split()[0]
    if first in COMMANDS:
        known = flags_of(COMMANDS[first])
    elif re.fullmatch("[a-z][a-z0-9]*", first):
        return [first]
    else:
        known = flags_of(PARSER) | flags_of(COMMANDS["play"])
    return [flag for flag in FLAG.findall(arguments) if flag not in known]


def unknown_commands_and_flags(text):
    tools = {source_of_tool(module) for module in re.findall(r"-m (tools[\w.]+\w)", text)}
    unknown = sorted(tools - set(FILES))
    # A flag that stands by itself may be the game's, or that of any tool which the page names.
    flags_of_page = GAME_FLAGS.union(*(flags_of_tool(tool) for tool in tools & set(FILES)))
    for code in code_in(text):
        command = re.split(r" # |[;|&] ", code)[0]
        game = re.search(r"(?:^|[ /])(?:retro-crib(?:\.exe)?|tools/run\.py|-m retro_crib) (.+)", command)
        tool = re.search(r"-m (tools[\w.]+\w)(.*)", command)
        if re.search(r"tools/run\.py (check|app|wine)\b", command) or re.match(r"retro-crib (\w+ )?\d$", command):
            continue  # These are the script's own commands, and the first lines of stored files.
        if game:
            unknown += faults_in_call(game[1])
        elif tool and source_of_tool(tool[1]) in FILES:
            unknown += [flag for flag in FLAG.findall(tool[2]) if flag not in flags_of_tool(source_of_tool(tool[1]))]
        elif command.partition(" ")[0] in COMMANDS and FLAG.search(command):
            unknown += faults_in_call(command)
        elif FLAG.match(command):
            unknown += [flag for flag in FLAG.findall(command) if flag not in flags_of_page]
    return unknown


@each_page
def test_every_command_and_flag_that_a_page_shows_exists(page):
    assert unknown_commands_and_flags(read(page)) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented_with_all_its_flags(command):
    """A flag stands in the command's own section, in one that this links to, or at the top of the page."""
    text = read(COMMANDS_PAGE)
    top, *sections = re.split(r"^## ", text, flags=re.MULTILINE)
    own = [section for section in sections if section.startswith(f"{command}\n")]
    assert own, f"{COMMANDS_PAGE} has no section for {command}"
    linked = set(re.findall(r"\]\(#(.*?)\)", own[0]))
    shared = [part for part in re.split(r"^(?=##+ )", text, flags=re.MULTILINE) if anchors(part) & linked]
    documented = set(FLAG.findall(" ".join([top, *own, *shared])))
    assert (flags_of(COMMANDS[command]) | flags_of(PARSER)) - documented == set()


# Paths.


def missing_paths(text):
    """A source path may leave out the folders above it, as `rules/deal.py` does."""
    in_packages = tuple(f"{path.name}/" for path in (ROOT / "retro_crib").iterdir() if path.is_dir())
    missing = []
    for code in code_in(text):
        for path in re.findall(r"(?<![\w./~$%\\*-])[\w.][\w./-]*[\w/]", code):
            is_under_the_top = path.startswith(tuple(f"{folder}/" for folder in SOURCE_FOLDERS))
            is_folder_of_package = path.startswith(in_packages) and path.endswith("/")
            is_source_file = path.endswith(SOURCE_ENDINGS) and ("/" in path or path == code)
            if is_under_the_top:
                exists = is_in_project(path.rstrip("/"))
            elif is_folder_of_package:
                exists = is_in_project(f"retro_crib/{path.rstrip('/')}")
            else:
                exists = not is_source_file or any(f"/{file}".endswith(f"/{path}") for file in FILES)
            if not exists:
                missing.append(path)
        for file, test in re.findall(r"(tests/\S+\.py)::(\w+)", code):
            if file in FILES and f"def {test}(" not in read(file):
                missing.append(test)
    return missing


@each_page
def test_every_source_path_that_a_page_names_exists(page):
    assert missing_paths(read(page)) == []


def missing_pages(text):
    mentions = re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", text)
    return [mention for mention in mentions if not leads_somewhere("README.md", mention)]


def test_every_page_that_the_source_mentions_exists():
    this_file = Path(__file__).resolve().relative_to(ROOT).as_posix()
    sources = [name for name in FILES if Path(name).suffix in TEXT_ENDINGS and name not in (this_file, *PAGES)]
    found = {name: missing_pages((ROOT / name).read_text(encoding="utf-8", errors="replace")) for name in sources}
    assert {name: pages for name, pages in found.items() if pages} == {}


# The checks themselves, each on a planted fault.


@pytest.mark.parametrize("target", ["gone.md", "#gone", "CONTRIBUTING.md#gone", "docs/images/gone.png", "license"])
def test_a_dead_link_is_found(target):
    assert dead_links("README.md", f"[A](CONTRIBUTING.md#a-tune) and ![B]({target})") == [target]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("`retro-crib deal`", "deal"),
        ("`retro-crib score --png`", "--png"),
        ("`retro-crib --json`", "--json"),
        ("`review FILE --gone`", "--gone"),
        ("```sh\npython tools/run.py join --gone\n```", "--gone"),
        ("| `--level 4`, `--gone N` |", "--gone"),
        ("`python -m tools.bench.gone`", "tools/bench/gone.py"),
        ("`python -m tools.assets.screenshots --sheet X --gone`", "--gone"),
    ],
)
def test_an_unknown_command_or_flag_is_found(text, fault):
    assert unknown_commands_and_flags(text) == [fault]


@pytest.mark.parametrize("path", ["rules/gone.py", "gone.py", "tools/gone/", "scenes/gone/", "tests/samples/gone.crib"])
def test_a_missing_path_is_found(path):
    assert missing_paths(f"`rules/deal.py` and `{path}`") == [path]


@pytest.mark.parametrize("mention", ["docs/gone.md", f"{COMMANDS_PAGE}#gone"])
def test_a_mention_of_a_missing_page_is_found(mention):
    assert missing_pages(f"{COMMANDS_PAGE} and {mention} describe it.") == [mention]
