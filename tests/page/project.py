"""A front-end author's folder, in which Node and its tools run."""

import fcntl
import json
import re
import shutil
import subprocess
from pathlib import Path

from tests.conftest import need
from tests.servers import ROOT

CLIENT = ROOT / "service/kibitz_service/page/client"
STATIC = CLIENT.parent / "static"
TOOLS = Path(__file__).parent / "node"
NPM_OPTIONS = ("--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier")


def run(folder, program, *arguments):
    """The command's output. It must succeed."""
    command = [need(program), *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed_tools():
    stamp = TOOLS / "node_modules/.installed"
    with (TOOLS / "package-lock.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Tests run in several processes.
        wanted = lock.read()
        if not stamp.exists() or stamp.read_text() != wanted:
            run(TOOLS, "npm", "ci", "--prefer-offline", *NPM_OPTIONS)
            stamp.write_text(wanted)
    return stamp.parent


def guide_examples():
    """The code in docs/embedding.md, by the file name in each block's first line."""
    text = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(?:js|ts|html)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return {block.split()[1]: block for block in blocks}


def run_page_code(folder, body, **values):
    """What an async function returns in Node. It sees the values, and `load("rules")` imports."""
    shutil.copytree(STATIC / "js", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "script.js").write_text(
        f"""
        const {{ {", ".join(values)} }} = {json.dumps(values)};
        const load = (name) => import(`./${{name}}.js`);
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
        """,
        encoding="utf-8",
    )
    return json.loads(run(folder, "node", "script.js"))


class Project:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self.write("package.json", '{"type": "module"}')

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def add_examples(self, *names):
        for name in names:
            self.write(name, guide_examples()[name].replace("http://127.0.0.1:8000", self.url))

    def run(self, program, *arguments):
        return run(self.folder, program, *arguments)

    def evaluate(self, body, **values):
        """What an async function returns. It sees `kibitz`, `url`, `failure` and the values."""
        values = {"url": self.url} | values
        self.write(
            "script.js",
            f"""
            import {{ Kibitz, KibitzError }} from "{(CLIENT / "kibitz.js").as_uri()}";
            const {{ {", ".join(values)} }} = {json.dumps(values)};
            const kibitz = new Kibitz(url);
            const failure = (call) => call.then(
              () => "no failure",
              (error) => error instanceof KibitzError ? {{ ...error }} : error.name,
            );
            console.log(JSON.stringify(await (async () => {{ {body} }})()));
            """,
        )
        return json.loads(self.run("node", "script.js"))
