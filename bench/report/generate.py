#!/usr/bin/env python3
"""Write access.log and customers.csv into a folder. The seed is fixed, so every run makes the same files."""
import csv
import random
import sys
from pathlib import Path

LINES = 200_000
CUSTOMERS = 20_000
CITIES = ["Köln", "Oslo", "São Paulo", "Washington, D.C.", "Zürich", "Lagos", "Kraków", "Perth"]
PLANS = {"free": 0, "basic": 4.5, "team": 19.99, "enterprise": 249}
PAGES = [f"/{area}/{page}" for area in ["shop", "blog", "help", "api/v2"] for page in range(100)]


def generate(folder):
    draw = random.Random(7)
    with open(folder / "customers.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["user", "name", "city", "plan", "fee"])
        for number in range(CUSTOMERS):
            plan = draw.choice(list(PLANS))
            writer.writerow([f"u{number}", f"Customer {number}", draw.choice(CITIES), plan, f"{PLANS[plan]:.2f}"])
    with open(folder / "access.log", "w", encoding="utf-8") as file:
        for number in range(LINES):
            if draw.random() < 0.002:
                file.write("worker restarted\n")
                continue
            second = number * 86400 // LINES
            address = ".".join(str(draw.randrange(1, 255)) for _ in range(4))
            user = f"u{draw.randrange(CUSTOMERS)}" if draw.random() < 0.7 else "-"
            method = draw.choices(["GET", "POST"], [9, 1])[0]
            page = PAGES[int(len(PAGES) * draw.random() ** 3)] + draw.choice(["", "", f"?id={draw.randrange(9999)}"])
            status = draw.choices([200, 304, 404, 500], [88, 6, 4, 2])[0]
            file.write(f"{address} - {user} [14/Mar/2025:{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02} +0000] "
                       f'"{method} {page} HTTP/1.1" {status} {draw.randrange(200, 90_000)} {draw.expovariate(12):.3f}\n')


if __name__ == "__main__":
    generate(Path(sys.argv[1]))
