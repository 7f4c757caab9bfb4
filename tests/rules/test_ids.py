import subprocess
import sys

from tickwork.rules import ids

FORKING = """
import os
from tickwork.rules import ids

ids.new("cmp")
if os.fork():
    os.wait()
print(ids.new("cmp"))
"""


def test_no_id_comes_twice_and_each_names_its_campaign():
    made = {ids.new("clk", campaign := ids.new(ids.CAMPAIGN)): campaign for _ in range(1_000)}
    assert len(set(made.values()) | {ids.CAMPAIGN + "_" + id[-16:] for id in made}) == 2_000
    assert all(ids.campaign_of(id) == campaign for id, campaign in made.items())


def test_a_forked_process_makes_other_ids_than_its_parent():
    printed = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, check=True).stdout
    assert len(set(printed.split())) == 2
