"""Times the report of 1,000 threads, copied from 60 real ones: python -m tests.report.timing CORPORA"""

import resource
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from streamer.api import Analyser
from streamer.report.lines import line
from streamer.training.corpora import iac
from tests.report.browser import chromium

STEPS = {
    "open": "",
    "another thread": "document.querySelectorAll('.thread')[20].click()",
    "slider": "least.value = 0.3; least.dispatchEvent(new Event('input'))",
}


def copies(corpora):
    analyser = Analyser()
    threads = [analyser.table(thread.events[:30]) for thread in iac.read(corpora)[:60]]
    for number, signals in enumerate(islice(cycle(threads), 1000)):
        for signal in signals:
            evidence = signal.evidence and [f"{number}{key}" for key in signal.evidence]
            yield replace(signal, id=f"{number}{signal.id}", thread_id=str(number), evidence=evidence)


def browse(page):
    """In CPU time of the tab's main thread, which other load on the machine changes little."""
    with chromium() as browser:
        tab = browser.new_page()
        tools = tab.context.new_cdp_session(tab)
        tools.send("Performance.enable")
        tab.goto(page.as_uri())
        before = 0
        for name, script in STEPS.items():
            tab.evaluate(f"{script}; new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
            metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
            print(f"{name}: {metrics['ThreadTime'] - before:.2f} s")
            before = metrics["ThreadTime"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        signals, page = Path(folder, "signals.jsonl"), Path(folder, "page.html")
        with signals.open("wb") as file:
            file.writelines(map(line, copies(Path(sys.argv[1]))))
        subprocess.run([sys.executable, "-m", "streamer", "report", signals, "-o", page], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"write: {used.ru_utime + used.ru_stime:.1f} s, peak {used.ru_maxrss >> 10} MiB")
        print(f"page: {page.stat().st_size >> 20} MiB")
        browse(page)
