import random

from booktools.page.marking import judged


def test_an_order_passes_exactly_when_it_is_whole_sound_and_free_of_decoys(questions):
    rng = random.Random(0)
    attempts, expected = [], []
    for data in (q.data for q in questions.values() if q.data["kind"] == "proof"):
        for _ in range(40):
            order = []
            while left := [step for step in data["steps"] if step not in order]:
                ready = [step for step in left if set(data["steps"][step]) <= set(order)]
                order.append(rng.choice(ready))
            late = rng.choice([step for step in order if data["steps"][step]])
            early = [late, *(step for step in order if step != late)]
            gap = rng.randrange(len(order))
            decoyed = [*order[:gap], rng.choice(data["decoys"]), *order[gap:]]
            attempts += [(o, data) for o in (order, early, decoyed, order[:gap] + order[gap + 1 :])]
            expected += [True, False, False, False]
    assert [result["verdict"] == "right" for result in judged(attempts)] == expected


def test_every_exercise_has_a_box_for_its_real_task(pages):
    """On kernels, that is never just a number."""
    exercises = {name: boxes for name, boxes in pages.items() if name[:7] in ("sheet-5", "concept")}
    del exercises["concept-check/index"]
    kinds = {name: {q.data["kind"] for q in boxes.values()} for name, boxes in exercises.items()}
    assert len(kinds) == 14
    assert all(kinds.values())
    numbers_only = [name[:11] for name in kinds if kinds[name] <= {"value", "choice"}]
    assert numbers_only == [f"sheet-5/5-{n}" for n in (1, 2, 3, 4)]


def test_no_two_boxes_of_the_book_share_an_id(pages, questions):
    assert sum(map(len, pages.values())) == len(questions)
