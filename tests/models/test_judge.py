import numpy as np
import pytest

from xling.errors import InputError
from xling.models.judge import LABELS, Judge, base

# Model-written, and in no training file.
PAIRS = [
    ("Суп сегодня очень вкусный.", "The soup is very tasty today."),
    ("Суп сегодня очень вкусный.", "The soup is very nasty today."),
    ("Она закрыла тяжёлую дверь.", "She closed the door."),
    ("Der Zug ist pünktlich angekommen.", "The train did not arrive on time."),
]


def accused(text, words, label):
    return [text[start:end] for start, end in words.spans[words.of(label) > 0.5]]


def test_the_responsible_words_are_named_on_both_sides(judge):
    sound, reversed_, cut, german = judge.read(*zip(*PAIRS, strict=True))
    assert all((words.of("sound") > 0.5).all() for words in sound)
    for text, words, phrase in zip(
        PAIRS[1], reversed_, (["очень", "вкусный"], ["very", "nasty"]), strict=True
    ):
        assert text[slice(*words.spans[words.of("reversed").argmax()])] == phrase[-1]
        assert accused(text, words, "reversed") in (phrase, phrase[-1:])
    assert accused(PAIRS[2][0], cut[0], "unrendered") == ["тяжёлую"]
    assert "not" in accused(PAIRS[3][1], german[1], "reversed")


def test_no_passage_affects_another(judge, own_home, monkeypatch):
    together = judge.read(*zip(*PAIRS[:2], strict=True))[1]
    monkeypatch.setenv("XLING_HOME", str(own_home / "other"))
    [alone] = judge.read(*zip(PAIRS[1], strict=True))
    assert alone[1].probabilities == pytest.approx(together[1].probabilities, abs=1e-4)


def test_an_interrupted_run_resumes(judge, own_home):
    sources, targets = [f"Глава {n} " + "и так далее " * n for n in range(6)], ["The chapter goes on"] * 6

    def cancel(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        judge.read(sources, targets, cancel)
    totals = set()
    judge.read(sources, targets, lambda done, total: totals.add(total))
    assert totals == {4}


def test_the_end_of_a_long_passage_is_read(judge):
    source = " ".join(f"В {n} часов шёл дождь." for n in range(40)) + " Он был счастлив."
    target = " ".join(f"At {n} o'clock it was raining." for n in range(40)) + " He was miserable."
    [(_, words)] = judge.read([source], [target])
    assert "miserable" in accused(target, words, "reversed")


def test_a_side_with_no_words_leaves_the_other_unrendered(judge):
    [(source, target)] = judge.read(["Мне страшно [SEP]"], ["…"])
    assert not len(target) and source.of("unrendered").tolist() == [1, 1, 1]


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / base.TOKENIZER).write_text("{}")
    with pytest.raises(InputError, match="does not hold the judge's model"):
        Judge.load(tmp_path)


def test_the_shipped_graph_computes_what_the_base_models_own_code_does(judge, needs):
    """The reference is transformers' DeBERTa in single precision, with the adapter added to its weights."""
    needs("transformers", extra="models")
    import torch
    from safetensors.torch import load_file
    from transformers import AutoModel

    from xling.models.judge.network import ADAPTER

    model = AutoModel.from_pretrained(base.NAME, revision=base.REVISION, dtype=torch.float32).eval()
    adapter = {name: tensor.float() for name, tensor in load_file(ADAPTER).items()}
    pairs = [np.array([judge._tokenizer.encode(*pair).ids]) for pair in PAIRS]
    lengths = {tokens.size for tokens in pairs}
    for number, layer in enumerate(model.encoder.layer):
        for short, long in base.PROJECTIONS.items():
            if (name := f"layers.{number}.maps.{short}") + ".up" in adapter:
                change = adapter[f"{name}.up"] @ adapter[f"{name}.down"]
                # The same maps also project the table of distances, which the adapter leaves alone.
                layer.get_submodule(long).register_forward_hook(
                    lambda _, given, output, change=change: (
                        output + given[0] @ change.T if output.shape[1] in lengths else output
                    )
                )
    with torch.no_grad():
        states = torch.cat([model(torch.tensor(tokens)).last_hidden_state[0, 1:-1] for tokens in pairs])
    logits = states @ adapter["head.weight"].T + adapter["head.bias"]
    ours = torch.cat([torch.tensor(judge._network.run(tokens)[0])[0, 1:-1] for tokens in pairs])
    assert ours.shape[-1] == len(LABELS)
    assert (ours.softmax(-1) - logits.softmax(-1)).abs().mean() < 0.01
    # Rounding to 8 bits can tip a near tie, and the separator, which has no label to learn.
    is_word = np.concatenate([tokens[0, 1:-1] != tokens[0, -1] for tokens in pairs])
    is_clear = torch.tensor(is_word) & (logits.softmax(-1).amax(-1) > 2 / 3)
    assert ours.argmax(-1)[is_clear].tolist() == logits.argmax(-1)[is_clear].tolist()
