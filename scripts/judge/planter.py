"""Planting faults in sound translations, among edits that look like them and do no harm."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from scripts.judge.draft import UNKNOWN, UNREVERSED, Draft, Word
from scripts.judge.morphology import Reading, agreeing, inflected
from scripts.judge.negation import affirm, is_negation, negate
from scripts.judge.thesaurus import Phrases, Thesaurus

_INFLECTED = ("ru", "en")
_MOST_AHEAD = 1.15
_FEELING_ODDS = 6
_COMMON = 400
_FUNCTION_WORD_CHANCE = 0.15
_LEAST_RENDERINGS, _LEAST_SHARE = 3, 0.04
_MANNER = ("with", "in", "of", "с", "со", "в", "от")
_LONGEST_PHRASE, _FREE_REPEATS = 5, 6
_COUNTERPART = {
    "reversed": "reversed",
    "weaker": "stronger",
    "stronger": "weaker",
    "unrendered": "unrendered",
}
_EMOJI = ([*"😀😊😍👍🙂😁🎉❤🥰😄", ":)", ":-)"], [*"😢😡😞👎😭💔🙁😠🤮😔", ":(", ":-("])

Edit = Callable[[Draft, Word], bool]
"""Tries to edit a pair at a word, and tells whether it did."""


class Planter:
    """Its edits are named in `faults` and `controls`, each with its share.

    A control makes a fault's edit on both sides, or swaps in a sound rendering, so that an edit is no clue in itself.
    """

    def __init__(self, drafts: Iterable[Draft], seed: int) -> None:
        """Learn from the linked words of `drafts` which words render each other."""
        self.random = Random(seed)
        self.thesaurus = {lang: Thesaurus(lang) for lang in _INFLECTED}
        self._renderings: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        self._frequency: Counter[str] = Counter()
        self._words: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word in (word for draft in drafts for side in draft.sides for word in side.words):
            if word.is_content:
                self._frequency[word.lemma] += 1
                self._words[word.lang, word.part].append(word.lemma)
                if word.partner:
                    self._renderings[word.partner.lemma, word.lang][word.lemma, word.part] += 1
        self.faults: dict[Edit, float] = {
            self.antonym: 17, self.add_negation: 7, self.remove_negation: 9, self.deny: 3, self.remove_modifier: 13,
            self.remove_word: 3, self.remove_phrase: 3, self.remove_clause: 3, self.replace_word: 4, self.add_word: 4,
            self.weaken: 9, self.blunt: 10, self.strengthen: 6, self.sharpen: 3, self.add_degree: 2,
            self.remove_intensifier: 1.5, self.insult: 1.2, self.swap_emoji: 0.2,
        }  # fmt: skip
        self.controls: dict[Edit, float] = {
            self.reword: 10, self.reword_negation: 9, self.change_both: 6, self.negate_both: 3, self.negate_opposite: 4,
            self.affirm_opposite: 2, self.remove_both: 3, self.add_degree_to_both: 1, self.insult_both: 0.5,
            self.same_emoji: 0.15,
        }  # fmt: skip
        self._phrases_put: Counter[str] = Counter()
        self.made: Counter[str] = Counter()

    def plant(self, draft: Draft, edits: dict[Edit, float]) -> None:
        """Make one of the edits, if the pair takes any that is not far ahead of its share."""
        behind = {edit: (self.made[edit.__name__] + 1) / share for edit, share in edits.items()}
        most = _MOST_AHEAD * sum(self.made[edit.__name__] + 1 for edit in edits) / sum(edits.values())
        due = [edit for edit in edits if behind[edit] <= most]
        for edit in sorted(due, key=lambda edit: self.random.expovariate(edits[edit] / behind[edit] ** 4)):
            # Either side is as likely to be edited, though English has more words.
            for side in self.random.sample(draft.sides, 2):
                words = sorted(filter(_is_free, side.words), key=self._turn)
                if any(edit(draft, word) for word in words):
                    self.made[edit.__name__] += 1
                    return

    def _turn(self, word: Word) -> float:
        return self.random.expovariate(_FEELING_ODDS if self.is_feeling(word) else 1)

    def is_feeling(self, word: Word) -> bool:
        return word.lang in _INFLECTED and word.lemma in self.thesaurus[word.lang].feelings

    def antonym(self, draft: Draft, word: Word) -> bool:
        return self._swap(draft, word, "opposite", "reversed")

    def weaken(self, draft: Draft, word: Word) -> bool:
        return self._swap(draft, word, "milder", "weaker")

    def strengthen(self, draft: Draft, word: Word) -> bool:
        return self._swap(draft, word, "stronger", "stronger")

    def blunt(self, draft: Draft, word: Word) -> bool:
        return self._swap(draft, word, "bland", "weaker")

    def sharpen(self, draft: Draft, word: Word) -> bool:
        return self._swap(draft, word, "loaded", "stronger")

    def deny(self, draft: Draft, word: Word) -> bool:
        if word.lang not in _INFLECTED or _is_question(word):
            return False
        head = next((later for later in word.following[:3] if later.is_content and _is_free(later)), None)
        if not head or not head.partner or any(map(is_negation, word.near(5) + head.partner.near(5))):
            return False
        if not self._put_phrase(word, self.thesaurus[word.lang].denials, "reversed"):
            return False
        head.label = "reversed"
        return _blame_partner(draft, head)

    def add_negation(self, draft: Draft, word: Word) -> bool:
        around = word.near(5) + (word.partner.near(5) if word.partner else draft.opposite(word.side).words)
        if any(map(is_negation, around)) or _is_question(word) or word.previous in ("to", "please"):
            return False
        head = negate(word, self.random, "reversed")
        return head is not None and _blame_partner(draft, head)

    def remove_negation(self, draft: Draft, word: Word) -> bool:
        # Russian doubles its negations, so that with one of two gone the sentence still denies.
        alone = is_negation(word) and sum(map(is_negation, word.near(3))) == 1
        if not alone or _is_question(word) or not (head := affirm(word, self.random, "reversed")):
            return False
        anchor = word.partner or head.partner
        for other in anchor.near(3) if anchor else draft.opposite(word.side).words:
            if is_negation(other):
                other.label = other.label or "reversed"
        return _blame_partner(draft, head)

    def remove_modifier(self, draft: Draft, word: Word) -> bool:
        """Drop a word that the sentence reads well without, so that only the other side shows the loss."""
        if not word.partner or word.previous in ("so", "very", "too", "more", "most", "так", "очень"):
            return False
        before_noun = any(later.part == "noun" for later in word.following[:3])
        is_attribute = word.part == "adjective" and before_noun and "ADJS" not in word.readings[0].grammar
        in_list = word.previous in ("and", "и") and not word.following
        is_adverb = word.part == "adverb" and word.partner.part == "adverb"
        return (is_attribute or in_list or is_adverb) and self.remove_word(draft, word)

    def remove_word(self, draft: Draft, word: Word) -> bool:
        if not _is_removable(word) or not word.partner or not self._is_usual(word):
            return False
        _remove(word)
        word.partner.label = "unrendered"
        return True

    def remove_phrase(self, draft: Draft, word: Word) -> bool:
        """Drop the likes of "with a bitter smile" and "в ужасе"."""
        if word.form not in _MANNER or word.before != " ":
            return False
        phrase = [word, *word.following[:3]]
        nouns = [at for at, member in enumerate(phrase) if member.part == "noun" and member.partner]
        if not nouns or not self.is_feeling(phrase[nouns[0]]):
            return False
        return _remove_together(phrase[: nouns[0] + 1], 1)

    def remove_clause(self, draft: Draft, word: Word) -> bool:
        return bool(word.before.strip()) and _remove_together([word, *word.following], 2)

    def replace_word(self, draft: Draft, word: Word) -> bool:
        if not word.is_content or not word.partner or not word.partner.is_content:
            return False
        lemma = self._any_word(word.lang, word.part)
        return self._put(word, lemma, word.readings[0], "unrendered") and _blame_partner(draft, word)

    def add_word(self, draft: Draft, word: Word) -> bool:
        if not word.is_content or word.part not in ("noun", "verb"):
            return False
        if word.part == "noun":
            return _qualify(word, self._any_word(word.lang, "adjective"), "unrendered")
        adverb = self._any_word(word.lang, "adverb")
        word.side.insert(word, adverb, "unrendered")
        return True

    def add_degree(self, draft: Draft, word: Word) -> bool:
        label = self.random.choice(["weaker", "weaker", "stronger"])
        return self._is_gradable(word) and self._grade(word, label, label) and _blame_partner(draft, word)

    def remove_intensifier(self, draft: Draft, word: Word) -> bool:
        if not word.partner or not word.following or not all(map(self._is_intensifier, (word, word.partner))):
            return False
        head = word.following[0]
        if not _is_free(head) or not head.partner or any(map(is_negation, word.near(2))):
            return False
        word.delete()
        word.partner.label, head.label = "stronger", "weaker"
        return _blame_partner(draft, head)

    def insult(self, draft: Draft, word: Word) -> bool:
        if word.lang not in _INFLECTED:
            return False
        thesaurus = self.thesaurus[word.lang]
        insult = self.random.choice(thesaurus.insults)
        for other in filter(_is_free, word.side.words):
            is_address = other.before.strip() == "," and not other.following
            if (
                other.lemma in thesaurus.endearments
                and other.partner
                and (is_address or other.part == "noun")
            ):
                like = other.readings[0] if other.part == "noun" else Reading(insult, "noun")
                return self._put(other, insult, like, "reversed") and _blame_partner(draft, other)
        if word.is_content and word.part == "noun":
            return _qualify(word, self.random.choice(thesaurus.curses), "unrendered")
        you = self.random.choice(["", "you "]) if word.lang == "en" else ""
        word.side.append(", ", you + insult, "unrendered")
        return True

    def swap_emoji(self, draft: Draft, word: Word) -> bool:
        for side, mood in zip(draft.sides, self.random.sample(_EMOJI, 2), strict=True):
            side.append(" ", self.random.choice(mood), "reversed")
        return True

    def same_emoji(self, draft: Draft, word: Word) -> bool:
        emoji = self.random.choice(self.random.choice(_EMOJI))
        for side in draft.sides:
            side.append(" ", emoji, "sound")
        return True

    def reword(self, draft: Draft, word: Word) -> bool:
        if not word.is_content or not word.partner or not word.partner.is_content:
            return False
        usual = self._attested(word.partner.lemma, word)
        # Where the word itself is unusual, its partner has another sense here, which the usual ones would miss.
        others = [lemma for lemma in usual if lemma != word.lemma and word.lemma in usual]
        return bool(others) and self._put(word, self.random.choice(others), word.readings[0], "sound")

    def change_both(self, draft: Draft, word: Word) -> bool:
        chosen = self._related(word, self.random.choice(["opposite", "opposite", "milder", "stronger"]))
        if not chosen or not word.partner or not word.partner.is_content:
            return False
        for rendering in self._attested(chosen[0], word.partner)[:1]:
            if inflected(*chosen, word.lang) not in (None, word.form) and self._put(
                word.partner, rendering, word.partner.readings[0], "sound"
            ):
                return self._put(word, *chosen, "sound")
        return False

    def negate_both(self, draft: Draft, word: Word) -> bool:
        partner = word.partner
        if word.lang != "en" or not word.is_content or not partner or partner.lang != "ru":
            return False
        if (
            not partner.is_content
            or partner.part == "noun"
            or any(map(is_negation, word.near(5) + partner.near(5)))
        ):
            return False
        return bool(negate(word, self.random, "sound") and negate(partner, self.random, "sound"))

    def reword_negation(self, draft: Draft, word: Word) -> bool:
        if word.lang not in _INFLECTED or not all(map(_is_free, word.near(2))):
            return False
        return self._put_phrase(word, self.thesaurus[word.lang].rewordings, "sound")

    def negate_opposite(self, draft: Draft, word: Word) -> bool:
        """Turn "familiar" into "not unknown", or "remembered" into "did not forget"."""
        if not word.partner or word.part in ("noun", "other") or any(map(is_negation, word.near(4))):
            return False
        if not (opposite := self._opposite(word)):
            return False
        stand_in = replace(word, written=opposite, form=opposite)
        if negate(stand_in, self.random, UNREVERSED) is not stand_in:
            return False
        word.rewrite(stand_in.written, UNREVERSED)
        word.partner.label = UNREVERSED
        return True

    def affirm_opposite(self, draft: Draft, word: Word) -> bool:
        """Turn "not happy" into "sad"."""
        if word.previous not in ("not", "не") or (word.lang, word.part) == ("en", "verb") or not word.partner:
            return False
        negation = word.side.words[word.number - 1]
        if sum(map(is_negation, word.near(4))) > 1 or not _is_free(negation) or _is_question(word):
            return False
        if not (opposite := self._opposite(word)):
            return False
        word.rewrite(opposite, UNREVERSED)
        word.partner.label = UNREVERSED
        negation.delete()
        return True

    def remove_both(self, draft: Draft, word: Word) -> bool:
        if not _is_removable(word) or not word.partner:
            return False
        _remove(word.partner)
        _remove(word)
        return True

    def add_degree_to_both(self, draft: Draft, word: Word) -> bool:
        if not word.partner or not self._is_gradable(word) or not self._is_gradable(word.partner):
            return False
        degree = self.random.choice(["weaker", "stronger"])
        return self._grade(word, degree, "sound") and self._grade(word.partner, degree, "sound")

    def insult_both(self, draft: Draft, word: Word) -> bool:
        if draft.sides[0].lang not in _INFLECTED:
            return False
        for side in draft.sides:
            side.append(", ", self.random.choice(self.thesaurus[side.lang].insults), "sound")
        return True

    def _swap(self, draft: Draft, word: Word, relation: str, label: str) -> bool:
        # Outside Russian, few words are linked; inside it, a word with no link is often no plain rendering.
        if (not word.partner and draft.sides[0].lang == "ru") or word.is_name:
            return False
        if word.part == "other" and self.random.random() > _FUNCTION_WORD_CHANCE:
            return False
        if relation != "opposite" and any(map(is_negation, word.near(2))):
            return False
        chosen = self._related(word, relation) if self._is_usual(word) else None
        return chosen is not None and self._put(word, *chosen, label) and _blame_partner(draft, word)

    def _opposite(self, word: Word) -> str | None:
        chosen = self._related(word, "opposite")
        return chosen and inflected(*chosen, word.lang)

    def _put_phrase(self, word: Word, phrases: Phrases, label: str) -> bool:
        """Replace the longest listed phrase that starts at the word."""
        clause = [word, *word.following[: _LONGEST_PHRASE - 1]]
        for length in range(len(clause), 0, -1):
            others = phrases.get(tuple(member.form for member in clause[:length]))
            if others and all(map(_is_free, clause[:length])):
                other = self.random.choice(others)
                # The commonest phrases would crowd out the rest.
                if self.random.random() * self._phrases_put[other] > _FREE_REPEATS:
                    return False
                self._phrases_put[other] += 1
                for member in clause[1:length]:
                    member.delete()
                word.rewrite(re.sub(r"\bi\b", "I", other), label)
                return True
        return False

    def _related(self, word: Word, relation: str) -> tuple[str, Reading] | None:
        """A lemma in that relation to the word, and the reading of the word that it answers."""
        if word.lang not in _INFLECTED:
            return None
        for reading in word.readings:
            if reading.part not in (word.part, "adjective", "other"):
                continue
            sources = self.thesaurus[word.lang].related(relation, reading)
            # The commonest words would crowd out the rest.
            if sources and self.random.random() ** 2 * self._frequency[reading.lemma] < _COMMON:
                lemmas = self.random.choices(sources, [3, 1, 1][: len(sources)])[0]
                odds = [(self._frequency[lemma] + 2) ** 0.4 for lemma in lemmas]
                return self.random.choices(lemmas, odds)[0], reading
        return None

    def _put(self, word: Word, lemma: str, like: Reading, label: str) -> bool:
        """Write `lemma` in the word's place, unless that is meant as a fault and translators do it."""
        if label != "sound" and word.partner and lemma in self._attested(word.partner.lemma, word):
            return False
        form = inflected(lemma, like, word.lang)
        if not form or form == word.form:
            return False
        word.rewrite(form, label)
        if word.partner and label == "sound":
            word.partner.label = "sound"
        return True

    def _attested(self, lemma: str, like: Word) -> list[str]:
        """The usual renderings of a lemma in the language and part of speech of `like`, the commonest first."""
        counts = self._renderings.get((lemma, like.lang), Counter())
        least = max(_LEAST_RENDERINGS, _LEAST_SHARE * counts.total())
        return [
            other for (other, part), count in counts.most_common() if count >= least and part == like.part
        ]

    def _is_usual(self, word: Word) -> bool:
        """Whether its link is more than a chance of this sentence."""
        if not word.partner or not word.is_content:
            return True
        count = self._renderings[word.partner.lemma, word.lang][word.lemma, word.part]
        return count > 1 or self._frequency[word.lemma] < _COMMON

    def _any_word(self, lang: str, part: str) -> str:
        """A word of the corpus; half the time, a word of feeling."""
        drawn = self.random.choices(self._words[lang, part], k=self.random.choice([1, 30]))
        return next((lemma for lemma in drawn if lemma in self.thesaurus[lang].feelings), drawn[0])

    def _is_intensifier(self, word: Word) -> bool:
        return word.lang in _INFLECTED and word.form in self.thesaurus[word.lang].intensifiers

    def _is_gradable(self, word: Word) -> bool:
        if not self.is_feeling(word) or word.part not in ("adjective", "adverb") or not word.partner:
            return False
        return not any(
            self._is_intensifier(other) or is_negation(other) for other in word.near(2) + word.partner.near(2)
        )

    def _grade(self, word: Word, degree: str, label: str) -> bool:
        thesaurus = self.thesaurus[word.lang]
        word.prefix(
            self.random.choice(thesaurus.softeners if degree == "weaker" else thesaurus.intensifiers), label
        )
        return True


def _is_free(word: Word) -> bool:
    return not word.label and not (word.partner and word.partner.label)


def _is_question(word: Word) -> bool:
    """Whether its clause asks something, so that a negation may leave the meaning as it is."""
    after = word.side.words[word.number + len(word.following) + 1 :]
    return "?" in (after[0].before if after else word.side.closing)


def _is_removable(word: Word) -> bool:
    """Whether it is the only word that renders its partner, and that has a meaning of its own."""
    partner = word.partner
    if (
        not partner
        or len(word.side.words) < 3
        or sum(other.partner is partner for other in word.side.words) > 1
    ):
        return False
    if word.previous in ("not", "не"):
        return False
    return all(each.is_content if each.lang in _INFLECTED else len(each.form) > 4 for each in (word, partner))


def _remove(word: Word) -> None:
    """Delete a word with the "and" that joined it to another, as a translator who drops it would."""
    if word.previous in ("and", "и") and not word.following:
        word.side.words[word.number - 1].delete()
    word.delete()
    if word.part == "adjective" and word.following and word.following[0].form in ("and", "и"):
        word.following[0].delete()


def _remove_together(words: list[Word], fewest_links: int) -> bool:
    partners = [word.partner for word in words if word.partner]
    if (
        len(partners) < fewest_links
        or 2 * len(words) > len(words[0].side.words)
        or not all(map(_is_free, words))
    ):
        return False
    numbers = [partner.number for partner in partners]
    for other in partners[0].side.words[max(min(numbers) - 2, 0) : max(numbers) + 3]:
        if other in partners or not other.partner:
            other.label = other.label or ("unrendered" if other in partners else UNKNOWN)
    for word in words:
        word.delete()
    return True


def _qualify(noun: Word, adjective: str, label: str) -> bool:
    form = agreeing(adjective, noun.form) if noun.lang == "ru" else adjective
    if form:
        noun.side.insert(noun, form, label)
    return bool(form)


def _blame_partner(draft: Draft, word: Word) -> bool:
    """Label the words across from a faulty one."""
    other = draft.opposite(word.side)
    if not word.partner:
        other.give_up()
        return True
    word.partner.label = word.partner.label or _COUNTERPART[word.label or ""]
    for neighbour in word.partner.near(1):
        if not neighbour.partner or neighbour.partner is word:
            neighbour.label = neighbour.label or UNKNOWN
    return True
