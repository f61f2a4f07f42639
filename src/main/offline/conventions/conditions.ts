import type { MentionStatus } from '../../../shared/coding.ts'
import { lazy } from '../../../shared/memo.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { codePattern } from '../../rules/code-pattern.ts'
import { codesOffered, instructionsFor } from '../../rules/instructions.ts'
import { listIn, readTable } from '../../settings/tables.ts'
import { classOf, isChronic, placeOf } from '../deciding/features.ts'
import type { Draft } from '../draft.ts'
import { isSure } from '../phrases/match.ts'
import { isAffirmed, isPast, type Mention, textAround } from '../reading.ts'

const histories = lazy(() => {
  const rows = readTable<'codes' | 'personal' | 'family'>('lexicon', 'history.tsv')
  return new Map(rows.flatMap((row) => listIn(row.codes).map((prefix) => [prefix, row])))
})

function historyOf(code: string, whose: 'personal' | 'family'): string | undefined {
  return code.length < 3 ? undefined : histories().get(code)?.[whose] || historyOf(code.slice(0, -1), whose)
}

/** Coded only when confirmed, even for an inpatient (I.C.1.a, I.C.1.f, I.C.1.g, I.C.10.c). */
const needsConfirming = codePattern('B20 Z21 A92.5 U07.1 J12.82 J09 J10')

const isLeftByProcedure = codePattern('Z89 Z90 Z93-Z98')
const isPerformed = ({ before, after }: { before: string; after: string }) =>
  /\b(?:underwent|taken (?:to|for)|went for|placement of)\b[^.;]{0,50}$/.test(before) ||
  /^ (?:was |were )?(?:placed|performed|implanted|inserted|deployed|placement)/.test(after)
const isDoneThisStay = (mention: Mention) =>
  !isPast(mention) &&
  (mention.passage.section === 'procedures' ||
    (mention.passage.section === 'course' && isPerformed(textAround(mention))))

const NOT_CODED: Record<Exclude<MentionStatus, 'present' | 'historical'>, string> = {
  negated: 'The note denies it or rules it out.',
  family: "It is a relative's condition, not the patient's.",
  hypothetical: 'The note names it only as a risk, a test or something to watch for.',
  uncertain: 'It is uncertain, and may be coded only once it is confirmed (IV.H, or its chapter guideline).',
}

/** Whether the book wants a second code for part of a longer name, as for "retention" in "BPH with retention". */
function asksFor(book: CodeBook, whole: string, part: string): boolean {
  if (whole.includes('+') || whole.slice(0, 3) === part.slice(0, 3)) return false
  if (/^O9[89A]/.test(whole)) return !/^[ORZ]/.test(part)
  const code = book.nearestEntry(whole)?.code ?? whole
  return (['useAdditionalCode', 'codeFirst'] as const)
    .flatMap((kind) => instructionsFor(book, code, kind))
    .some(
      (note) =>
        code.startsWith(note.from) && codesOffered(book, note).some((stem) => stem.slice(0, 3) === part.slice(0, 3)),
    )
}

function group<Key>(groups: Map<Key, Mention[]>, key: Key, mention: Mention): void {
  const members = groups.get(key)
  if (members) members.push(mention)
  else groups.set(key, [mention])
}

/** Enough of a category's other mentions to find its details, however often a long note repeats it. */
const MAX_KIN = 12

/** Turns mentions of conditions into candidates: present ones, personal and family history, and those to turn down. */
export function proposeConditions(draft: Draft): void {
  const { reading, refiner } = draft
  for (const mention of reading.mentions.condition) {
    if (mention.within && asksFor(reading.book, mention.within.target, mention.target)) mention.within = undefined
  }
  const conditions = reading.mentions.condition.filter(({ within }) => !within || !isSure(within))
  const byCategory = Map.groupBy(
    conditions.filter((mention) => isAffirmed(mention) && mention.slack < 0.6 && !mention.within),
    ({ target }) => target.slice(0, 3),
  )
  const current = new Map<string, Mention[]>()
  const guessed = new Map<string, Mention[]>()
  const past = new Map<string, Mention[]>()
  const relatives = new Map<string, Mention[]>()
  const refused = new Map<string, Mention[]>()

  for (const mention of conditions) {
    const { status } = mention
    for (const target of mention.target.split('+')) {
      const kin = isAffirmed(mention) ? (byCategory.get(target.slice(0, 3)) ?? []).slice(0, MAX_KIN) : []
      const alike = kin.filter((other) => isChronic(target) || isPast(other) === isPast(mention))
      const codes = refiner.refine(target, [mention], alike)
      if (mention.status === 'present' && isSure(mention) && !mention.within) {
        for (const code of refiner.refine(target, [mention], alike, 'bold'))
          if (!codes.includes(code)) group(guessed, code, mention)
      }
      for (const code of codes) {
        const isUnconfirmed = status === 'uncertain' && (reading.visit !== 'stay' || needsConfirming(code))
        const personal =
          isAffirmed(mention) &&
          (isPast(mention) || classOf(code) === 'cancer') &&
          !/remission/.test(reading.book.entry(code)?.title ?? '') &&
          historyOf(code, 'personal')
        const familial = status === 'family' && (/^Z8[0-4]/.test(code) ? code : historyOf(code, 'family'))
        if (personal) group(past, personal, mention)
        if (familial) group(relatives, familial, mention)
        if (familial !== code) group(isAffirmed(mention) && !isUnconfirmed ? current : refused, code, mention)
      }
    }
  }

  for (const [code, mentions] of current) {
    const denials = refused.get(code)?.filter(({ status }) => status === 'negated') ?? []
    const hasLastWord = denials.some(
      ({ start, passage }) => passage.section === 'course' && mentions.every((mention) => mention.start < start),
    )
    const features = [
      ...(denials.length ? ['denied', `denied ${classOf(code)}`] : []),
      ...(hasLastWord ? ['denied last'] : []),
      ...(mentions.every(isPast) && historyOf(code, 'personal')
        ? ['has history code', `has history code ${classOf(code)}`]
        : []),
    ]
    const candidate = draft.propose(code, mentions, { features })
    if (isLeftByProcedure(code) && mentions.some(isDoneThisStay))
      candidate.ruledOut = 'The procedure was done at this encounter, so it is not yet a status (I.C.21.c.3).'
    if (hasLastWord) candidate.doubt = 'The note later denies it or rules it out.'
    else if (mentions.every(isPast) && !isChronic(code))
      candidate.doubt = 'It is past history, not a present condition (III).'
  }
  for (const [code, mentions] of guessed) {
    const features = [
      'detail from afar',
      `detail from afar ${classOf(code)}`,
      `detail from afar ${placeOf(mentions[0] as Mention)}`,
    ]
    if (!current.has(code))
      draft.propose(code, mentions, { features }).doubt =
        'The detail that it needs is said only nearby, and may be about something else.'
  }
  const proposeAll = (groups: Map<string, Mention[]>, id: (mentions: Mention[]) => string, reason: string) => {
    for (const [code, mentions] of groups)
      if (reading.book.entry(code)?.billable) draft.propose(code, mentions, { rule: { id: id(mentions), reason } })
  }
  proposeAll(
    past,
    (mentions) => (mentions.some(isPast) ? 'history' : 'history unmarked'),
    'A condition that is over is coded as personal history (I.C.21.c.4).',
  )
  proposeAll(relatives, () => 'family', "A relative's condition is coded as family history (I.C.21.c.4).")
  for (const [code, mentions] of refused) {
    const named = mentions.filter(({ origin, slack }) => origin === 'lexicon' && slack < 0.6)
    const status = named[0]?.status as keyof typeof NOT_CODED | undefined
    if (status && !draft.all.some((candidate) => candidate.code === code))
      draft.propose(code, named).ruledOut = NOT_CODED[status]
  }
}

export const personalHistoryOf = (code: string) => historyOf(code, 'personal')
