"""Tries the schema in Taplo itself: it must pass the examples, mark a slip, and complete keys and values.

usage: schema_check.py RETORT TAPLO
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# A scenario as far as the cursor, and something that must be offered there.
COMPLETIONS = [
    ('system = "verbal-duel"\n', "opener"),
    ('system = "verbal-duel"\n[sides.bard]\nhit', "hit_dice"),
    ('system = "verbal-duel"\n[sides.mob.members.thug]\nshe', "sheet"),
    ('system = "verbal-duel"\n[rules]\nreroll = ', '"better"'),
    ('system = "diplomatic-encounter"\n[sides.envoy]\npas', "passive_insight"),
    ('system = "skill-challenge"\ncom', "complexity"),
    ("system = ", '"scripted-argument"'),
]


class Editor:
    """The little of the Language Server Protocol that completion needs."""

    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        assert server.stdin and server.stdout
        self.requests, self.replies = server.stdin, server.stdout

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def wait_for(self, key: str, value: str) -> Any:
        while True:
            length = int(self.replies.readline().split(b":")[1])
            self.replies.readline()
            message = json.loads(self.replies.read(length))
            if message.get("method") == "workspace/configuration":
                # With no catalogue, Taplo fetches nothing.
                settings = {"schema": {"enabled": True, "catalogs": []}}
                self.send(id=message["id"], result=[settings] * len(message["params"]["items"]))
            if message.get(key) == value:
                return message

    def ask(self, method: str, **params: Any) -> Any:
        self.send(id=method, method=method, params=params)
        return self.wait_for("id", method)["result"]

    def offers(self, file: Path, text: str) -> list[str]:
        document = {"uri": file.as_uri(), "languageId": "toml", "version": 1, "text": text + "\n"}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        self.wait_for("method", "textDocument/publishDiagnostics")
        cursor = {"line": text.count("\n"), "character": len(text.split("\n")[-1])}
        found = self.ask("textDocument/completion", textDocument={"uri": file.as_uri()}, position=cursor)
        return [item["label"] for item in found or []]


def check_validation(retort: Path, taplo: Path, schema: Path) -> None:
    folder = schema.parent
    listed = subprocess.check_output([retort, "new"], text=True).splitlines()
    for name in [line.split()[0] for line in listed if line.startswith("  ")]:
        subprocess.check_output([retort, "new", name], cwd=folder)
    lint = [str(taplo), "lint", "--no-auto-config", "--schema", schema.as_uri()]
    files = [*folder.glob("*.toml"), *Path(__file__).resolve().parent.parent.glob("scenarios/*.toml")]
    scenarios = [str(file) for file in files if "\nsystem = " in "\n" + file.read_text()]
    subprocess.run(lint + scenarios, check=True)
    (folder / "slip.toml").write_text('system = "verbal-duel"\nsides.bard.hit_dise = 3\n')
    slip = subprocess.run([*lint, str(folder / "slip.toml")], capture_output=True, check=False)
    assert slip.returncode != 0, "Taplo passed a misspelt key"


def check_completion(taplo: Path, schema: Path) -> None:
    with subprocess.Popen([taplo, "lsp", "stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            editor = Editor(server)
            editor.ask("initialize", capabilities={})
            editor.send(method="initialized", params={})
            editor.wait_for("method", "workspace/configuration")
            for number, (text, wanted) in enumerate(COMPLETIONS):
                offered = editor.offers(schema.with_name(f"{number}.toml"), f"#:schema ./{schema.name}\n{text}")
                assert wanted in offered, f"after {text!r}, Taplo offers {offered} and not {wanted}"
        finally:
            server.kill()


def main() -> None:
    os.environ["RUST_LOG"] = "error"
    retort, taplo = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        schema = Path(folder) / "retort.schema.json"
        schema.write_bytes(subprocess.check_output([retort, "schema"]))
        check_completion(taplo, schema)
        check_validation(retort, taplo, schema)
    print(f"Taplo takes the schema, and gives all {len(COMPLETIONS)} completions.")


if __name__ == "__main__":
    main()
