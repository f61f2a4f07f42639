import { lazy } from '../../../shared/memo.ts'
import { codePattern } from '../../rules/code-pattern.ts'
import { readTable } from '../../settings/tables.ts'
import { classOf, isSymptom, placeOf } from '../deciding/features.ts'
import type { Candidate, Draft } from '../draft.ts'
import { ownWords } from '../reading.ts'
import { readTitle } from '../refining/titles.ts'
import { personalHistoryOf } from './conditions.ts'

function pairTable<A extends string, B extends string>(lesser: A, greater: B, ...path: string[]) {
  const rows = lazy(() =>
    readTable<A | B>(...path).map((row) => ({
      isLesser: codePattern(row[lesser]),
      isGreater: codePattern(row[greater]),
    })),
  )
  return (code: string, others: Candidate[]): Candidate[] => {
    const applying = rows().filter(({ isLesser }) => isLesser(code))
    return others.filter((other) => other.code !== code && applying.some(({ isGreater }) => isGreater(other.code)))
  }
}

const listedAsMoreSpecific = pairTable('vague', 'specific', 'conventions', 'vaguer.tsv')
const explaining = pairTable('symptoms', 'diagnoses', 'lexicon', 'integral.tsv')

/** The candidates that say what this one says, and more. */
function moreSpecific(draft: Draft, candidate: Candidate, others: Candidate[]): Candidate[] {
  const titleOf = (code: string) => readTitle(draft.reading.book.entry(code)?.title ?? '')
  const title = titleOf(candidate.code)
  const names = candidate.rule
    ? []
    : [...new Set(candidate.mentions.map((mention) => ownWords(mention).join(' ')))].map((name) => name.split(' '))
  const says = (other: Candidate) => {
    if (other === candidate) return false
    if (!other.sources.length && candidate.mentions.every(({ within }) => within && other.mentions.includes(within)))
      return true
    const isGuess = other.features.includes('detail from afar') && other.code.startsWith(candidate.code.slice(0, 3))
    if (
      isGuess &&
      !candidate.features.includes('detail from afar') &&
      other.mentions.some((mention) => candidate.mentions.includes(mention))
    )
      return true
    // Of burns at one site only the deepest is coded (I.C.19.d.2).
    if (/^T2[0-5]\.[12]/.test(candidate.code))
      return other.code > candidate.code && other.code.replace(/\.[23]/, '') === candidate.code.replace(/\.[12]/, '')
    if (!title.isVague) return false
    if (other.code.startsWith(candidate.code.slice(0, 3))) {
      const words = titleOf(other.code).needs.flat()
      if (
        words.length > title.needs.flat().length &&
        title.needs.every((need) => need.some((word) => words.includes(word)))
      )
        return true
    }
    const isNamedWithin = (name: string[]) =>
      other.mentions.some(
        (mention) => mention.at.length > name.length && name.every((word) => ownWords(mention).includes(word)),
      )
    return (
      !other.rule &&
      other.code.slice(0, 3) !== 'J44' &&
      other.code[0] === candidate.code[0] &&
      names.length > 0 &&
      names.every(isNamedWithin)
    )
  }
  return [...listedAsMoreSpecific(candidate.code, others), ...others.filter(says)]
}

/** A specific code gains from the places where the note names its condition loosely, such as the list of diagnoses. */
export function creditSpecificCodes(draft: Draft): void {
  const standing = draft.all.filter(({ ruledOut }) => !ruledOut)
  const credits = new Map<Candidate, Set<string>>()
  for (const vague of standing) {
    for (const specific of moreSpecific(draft, vague, standing)) {
      const features = credits.get(specific) ?? new Set()
      for (const mention of vague.mentions) {
        if (!mention.within) features.add(`loosely in ${mention.passage.section}`).add(`loosely ${placeOf(mention)}`)
      }
      credits.set(specific, features)
    }
  }
  for (const [specific, features] of credits) draft.weigh(specific, [...features])
}

export function dropVaguerCodes(draft: Draft): void {
  for (const candidate of draft.all.filter(({ ruledOut }) => !ruledOut)) {
    const [better] = moreSpecific(draft, candidate, draft.likely())
    if (!better) continue
    candidate.ruledOut = `${better.code} says this more exactly.`
    candidate.replacedBy = better
    better.echoes = [...(better.echoes ?? []), ...candidate.mentions]
  }
}

/** One cancer is either active or history (I.C.2.d). */
export function settleCancers(draft: Draft): void {
  for (const active of draft.likely((code) => classOf(code) === 'cancer')) {
    const [history] = draft.likely((code) => code === personalHistoryOf(active.code))
    if (!history) continue
    if (history.probability > active.probability)
      active.ruledOut = `Its treatment is over, so it is coded as history, ${history.code} (I.C.2.d).`
    else history.ruledOut = `${active.code} is still active or under treatment (I.C.2.d).`
  }
}

export function weighSymptoms(draft: Draft): void {
  const diagnoses = draft.likely((code) => !isSymptom(code) && !/^[V-Z]/.test(code))
  const hasAcute = diagnoses.some(({ code }) => classOf(code) !== 'chronic')
  for (const candidate of draft.all.filter(({ ruledOut }) => !ruledOut)) {
    const [cause] = explaining(candidate.code, diagnoses)
    const doubt = cause && `It is a routine part of ${cause.code}, so it is not coded beside it (I.B.5).`
    if (cause)
      draft.weigh(candidate, ['integral', `integral ${draft.reading.visit}`, `integral ${candidate.code}`], doubt)
    else if (isSymptom(candidate.code))
      draft.weigh(candidate, [
        `unexplained ${draft.reading.visit} ${hasAcute ? 'acute' : diagnoses.length ? 'chronic' : 'none'}`,
      ])
  }
}
