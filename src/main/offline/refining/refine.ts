import { withSeventh } from '../../../shared/code.ts'
import { QUALIFIERS, wordSet } from '../phrases/words.ts'
import { type Mention, ownWords, type Reading } from '../reading.ts'
import {
  impliedBy,
  isSaidIn,
  isSide,
  onlySideIn,
  passagesAbout,
  type Side,
  statedSide,
  usualSide,
  wordsBeside,
} from './details.ts'
import type { Facts } from './facts.ts'
import { bestTitle, readTitle, type Title, titleOf, titlesUnder } from './titles.ts'

/** Words that say nothing of one condition when they stand in another sentence. */
const ONLY_BESIDE = wordSet(
  'acute chronic 1 2 3 4 5 multiple upper lower secondary complication history recurrent open pain old new',
)
const GENERIC = wordSet('disorder disease complication symptom condition use')
const LATE_EFFECT = /\b(?:sequelae?|late effects?)\b/i

/** How far details are sought: beside the name, in the sentences that go on about it, or there even for words like "acute". */
type Reach = 'beside' | 'story' | 'bold'

/** Turns what a phrase points at into billable codes, from all that the note says about that condition. */
export class Refiner {
  readonly #reading: Reading
  readonly #facts: Facts

  constructor(reading: Reading, facts: Facts) {
    this.#reading = reading
    this.#facts = facts
  }

  /** `mentions` are those of the code itself, and `kin` the other mentions of its category. Both sides give two codes. */
  refine(target: string, mentions: Mention[], kin: Mention[] = [], reach: Reach = 'beside'): string[] {
    const { book } = this.#reading
    if (target.length === 8 && book.entry(target)) return [target]
    const exact = titlesUnder(book)(
      /^S06\.[^A]X?$|^S06\.[^AX]\d$/.test(target) ? target.padEnd(6, 'X') + this.#facts.unconsciousness : target,
    )
    const base = exact.length === 1 ? exact[0] : undefined
    const entry = book.entry(target)
    const heading = entry && titleOf(entry)
    const options =
      heading?.isVague || (heading && reach === 'bold') ? [...exact, ...this.#moreSpecific(heading)] : exact
    const side = options.some(({ needs }) => needs.flat().some(isSide)) ? this.#sideOf(mentions, kin) : undefined
    const choose = (chosenSide?: Side) => {
      const best = bestTitle(
        options,
        this.#weigher(target, mentions, kin, reach === 'beside' && !base ? 'story' : reach, chosenSide),
      )
      return base && best?.unmet ? base : best?.title
    }
    const chosen = choose(side)
    const lacksBilateral = side === 'bilateral' && !chosen?.needs.flat().includes('bilateral')
    const titles = new Set(lacksBilateral ? [choose('right'), choose('left')] : [chosen])
    return [...titles].flatMap((title) => (title && this.#withSeventh(title.code, mentions)) ?? [])
  }

  /** The codes of a category that say all that an unspecified one does. */
  #moreSpecific(base: Title): Title[] {
    const family = titlesUnder(this.#reading.book)(base.code.slice(0, 3))
    const keepsMeaning = ({ needs }: Title) =>
      base.needs.every((need) => needs.some((own) => own.some((word) => need.includes(word))))
    const addsDetail = ({ needs }: Title) =>
      needs.flat().some((word) => !GENERIC.has(word) && !base.needs.flat().includes(word))
    return family.filter((title) => keepsMeaning(title) && addsDetail(title) && !title.code.startsWith(base.code))
  }

  #sideOf(mentions: Mention[], kin: Mention[]): Side | undefined {
    const stated = (some: Mention[]) => some.map(statedSide).find(Boolean)
    const own = mentions.flatMap(ownWords).filter((word) => !QUALIFIERS.has(word))
    const alike = kin.filter(
      (other) => ownWords(other).filter((word) => own.includes(word)).length >= Math.min(2, own.length),
    )
    return (
      stated(mentions) ??
      stated(alike) ??
      usualSide(this.#reading.passages, [...own, ...impliedBy(own)]) ??
      onlySideIn(mentions.flatMap((mention) => passagesAbout(this.#reading, mention).slice(0, 2)))
    )
  }

  /** How strongly the note supports each word of a title. A stem must be completed, so it may look further afield. */
  #weigher(target: string, mentions: Mention[], kin: Mention[], reach: Reach, side?: Side): (word: string) => number {
    const weights = new Map<string, number>()
    const know = (words: string[], weight: number) => {
      for (const word of words) if (!isSide(word) && !weights.has(word)) weights.set(word, weight)
    }
    const given = readTitle(this.#reading.book.nearestEntry(target)?.title ?? '').needs.flat()
    const beside = mentions.flatMap(wordsBeside)
    const besideKin = kin.flatMap(wordsBeside)
    know(beside, 1)
    know(given, 0.01)
    know(impliedBy(beside), 0.4)
    know(besideKin, 0.7)
    know(impliedBy(besideKin), 0.3)
    know(this.#facts.delivery ? ['childbirth'] : [], 3)
    know(this.#facts.words, 0.5)
    if (side) {
      weights.set(side, 1)
      if (side === 'bilateral') weights.set('side', 0.1)
      weights.set((side === 'left') === this.#facts.isLeftHanded ? 'dominant' : 'nondominant', 0.5).set('side', 0.01)
    }
    const further = reach !== 'beside' ? mentions.flatMap((mention) => passagesAbout(this.#reading, mention)) : []
    return (word) => {
      if (!weights.has(word))
        weights.set(
          word,
          !isSide(word) && (reach === 'bold' || !ONLY_BESIDE.has(word)) && isSaidIn(further, word)
            ? reach === 'bold'
              ? 0.4
              : 0.25
            : 0,
        )
      return weights.get(word) as number
    }
  }

  #withSeventh(stem: string, mentions: Mention[]): string | undefined {
    const { book, passages } = this.#reading
    if (book.entry(stem)?.billable) return stem
    const options = book.children(stem).map(titleOf)
    const beside = mentions.flatMap(wordsBeside)
    const staged = /^H40/.test(stem) ? mentions.flatMap(({ passage }) => passage.words.map(({ text }) => text)) : []
    const said = new Set(['stage', ...staged, ...readTitle(book.entry(stem)?.title ?? '').needs.flat(), ...beside])
    const isLate = mentions.some(({ passage }) => LATE_EFFECT.test(passage.text))
    if (isLate && book.entry(withSeventh(stem, 'S'))) return withSeventh(stem, 'S')
    if (beside.includes('open') && !beside.includes('reduction') && book.entry(withSeventh(stem, 'B'))) {
      const isGustilo3 = passages.some(({ text }) =>
        /\b(?:gustilo|type|grade)\W+(?:\w+\W+)?(?:III|3)[ABC]?\b/i.test(text),
      )
      return (
        [isGustilo3 && 'C', 'B']
          .map((seventh) => seventh && withSeventh(stem, seventh))
          .find((code) => code && book.entry(code)) || undefined
      )
    }
    const healing = ['nonunion', 'malunion', 'delay'].filter((word) => isSaidIn(passages, word))
    if (this.#facts.isFollowUp || healing.some((word) => beside.includes(word)))
      for (const word of ['subsequent', ...healing]) said.add(word)
    return bestTitle(options, (word) => (said.has(word) ? 1 : 0))?.title.code
  }
}
