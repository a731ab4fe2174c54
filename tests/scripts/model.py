"""Usage: model.py PLOY cases | compare FIRST LAST [-- OPTION...]

Holds `ploy run`, with those options, to the executable model of the rules, which is among the optional test data.
"""
import os
import subprocess
import sys
from pathlib import Path

ploy, *task = sys.argv[1:]
options = []
if "--" in task:
    task, options = task[:task.index("--")], task[task.index("--") + 1:]
shared = os.environ.get("PLOY_SHARED")
if not shared:
    print("Skipping: model/ploy-model is needed, and PLOY_SHARED is not set\n1..0")
    sys.exit()
model, cases = Path(shared, "model/ploy-model"), Path(shared, "cases")
if not model.is_file():
    print(f"Skipping: {model} cannot be read\n1..0")
    sys.exit()
if task == ["cases"]:
    task.append(cases)
sys.exit(subprocess.run([sys.executable, model, *task, "--", ploy, "run", *options], check=False).returncode)
