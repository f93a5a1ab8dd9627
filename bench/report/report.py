"""Sums up a web server's log by page, and by the cities of a CSV file of customers."""
import argparse
import csv
import re
from collections import defaultdict

LINE = re.compile(r"^\S+ - (\S+) \[[^]]*\] .[A-Z]+ ([^ ?]+)\S* \S+ (\d+) (\d+) ([\d.]+)$")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("log")
parser.add_argument("customers")
parser.add_argument("--top", type=int, default=10, help="Pages to show")
options = parser.parse_args()

city_of = {}
cities = defaultdict(lambda: {"fees": 0, "hits": 0, "bytes": 0})
with open(options.customers, newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        city_of[row["user"]] = row["city"]
        cities[row["city"]]["fees"] += float(row["fee"])

pages = defaultdict(lambda: {"times": [], "errors": 0})
skipped = 0
with open(options.log, encoding="utf-8") as file:
    for line in file:
        match = LINE.match(line)
        if not match:
            skipped += 1
            continue
        user, path, status, size, seconds = match.groups()
        page = pages[path]
        page["times"].append(float(seconds) * 1000)
        page["errors"] += int(status) >= 400
        if user in city_of:
            city = cities[city_of[user]]
            city["hits"] += 1
            city["bytes"] += int(size)

print(f"{'page':<16}{'hits':>8}{'errors':>8}{'mean ms':>9}{'p95 ms':>8}")
for path in sorted(pages, key=lambda path: -len(pages[path]["times"]))[:options.top]:
    times = sorted(pages[path]["times"])
    hits = len(times)
    print(f"{path:<16}{hits:>8}{pages[path]['errors'] / hits:>8.1%}{sum(times) / hits:>9.1f}{times[hits * 95 // 100]:>8.0f}")
print(f"\n{'city':<16}{'hits':>8}{'MB':>8}{'fees':>12}")
for name in sorted(cities):
    city = cities[name]
    print(f"{name:<16}{city['hits']:>8}{city['bytes'] / 1e6:>8.1f}{city['fees']:>12.2f}")
print(f"\n{skipped} lines skipped")
