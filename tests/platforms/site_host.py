"""The built site on a plain file server, and a GM's hands on one of its tabs."""

import base64
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import ClassVar

from playwright.sync_api import expect

PREFIX = "/some/where/"
# WebKitGTK asks where to put a download, so they are caught on their way out.
CATCH_DOWNLOADS = """() => {
    const [make, blobs] = [URL.createObjectURL, {}];
    window.saved = [];
    URL.createObjectURL = (blob) => { const url = make(blob); blobs[url] = blob; return url; };
    HTMLAnchorElement.prototype.click = function () {
        const reader = new FileReader();
        reader.onload = () => saved.push([this.download, reader.result.split(",").pop()]);
        reader.readAsDataURL(blobs[this.href]);
    };
}"""


def build(folder):
    script = Path(__file__).parents[2] / "website" / "build.py"
    subprocess.run([sys.executable, script, folder], check=True)
    return folder


class Host(ThreadingHTTPServer):
    """It serves `folder` under PREFIX, and notes what is asked for. With none, it hangs up."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.asked = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def verify_request(self, request, client_address):
        return self.folder is not None

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".js": "text/javascript", ".wasm": "application/wasm"}

    def translate_path(self, path):
        self.server.asked.append(path)
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(PREFIX) if PREFIX in path else "none")

    def end_headers(self):
        # So that nothing passes by luck of the browser's ordinary cache.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *words):
        pass


class Tab:
    def __init__(self, page, url):
        self.page, self.frame = page, page.frame_locator("iframe:not(.loading):not([inert])")
        self.bar = page.get_by_label("Where the campaign is kept")
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        expect(self.frame.locator("main")).to_be_visible()
        page.evaluate(CATCH_DOWNLOADS)

    def follow(self, address):
        self.page.evaluate("(address) => void (location.hash = address)", address)

    def press(self, name, role="button"):
        self.frame.get_by_role(role, name=name, exact=True).first.click()

    def start_sample(self):
        self.press("Start with a sample party")
        expect(self.frame.get_by_role("article", name="Brakka")).to_be_visible()

    def enter(self, line):
        self.frame.get_by_label("Type an action").fill(line)
        self.frame.get_by_label("Type an action").press("Enter")

    def do(self, line):
        self.enter(line)
        expect(self.frame.get_by_label("Type an action")).to_have_value("")

    def shows(self, selector, words):
        expect(self.frame.locator(selector)).to_contain_text(words)

    def download(self):
        """The name and the bytes of the next file that it hands over."""
        for _ in range(600):
            if found := self.page.evaluate("saved.shift()"):
                return found[0], base64.b64decode(found[1])
            self.page.wait_for_timeout(50)
        raise AssertionError("Nothing was downloaded.")

    def upload(self, label, name, data):
        self.frame.get_by_label(label, exact=True).evaluate(
            """(input, [name, text]) => {
                const files = new DataTransfer();
                const bytes = Uint8Array.from(atob(text), (each) => each.charCodeAt());
                files.items.add(new File([bytes], name));
                input.files = files.files;
            }""",
            [name, base64.b64encode(data).decode()],
        )

    def kept_offline(self, pack):
        expect(self.page.locator(f"body[data-offline~={pack}]")).to_have_count(1)
