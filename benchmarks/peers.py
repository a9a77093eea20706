"""Runs hyeto beside each peer, and prints the table of ratios."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    print("| Work | hyeto | Peer | Its time | Ratio | Target |\n|---|---|---|---|---|---|", flush=True)
    for name in ["fits", "reading", "network", "ml_check", "radar_speed", "grid_speed"]:
        script = Path(__file__).with_name(f"{name}.py")
        lines = subprocess.run([sys.executable, script], stdout=subprocess.PIPE, text=True, check=True).stdout
        print(*(line for line in lines.splitlines() if line.startswith("|")), sep="\n", flush=True)
