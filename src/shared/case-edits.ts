/** The coder's actions on a code set. Each returns new work and leaves the old as it was, which is what undo keeps. */
import type { CodeDecision, Passage, TitledCode, Work } from './case.ts'
import { asDecision, billedRows, type Coding, codeRows } from './case-rows.ts'
import { sameFinding } from './case-sign-off.ts'
import type { Finding } from './coding.ts'

const billedCodes = (coding: Coding): string[] => billedRows(coding).map(({ code }) => code)

/** Also fixes the sequence on screen, so that a later run cannot change a principal diagnosis that was accepted. */
function record(coding: Coding, decision: CodeDecision): Work {
  const order = new Set(billedCodes(coding))
  if (decision.decision === 'include') order.add(decision.code)
  else order.delete(decision.code)
  const others = coding.work.decisions.filter(({ code }) => code !== decision.code)
  return { ...coding.work, order: [...order], decisions: [...others, decision] }
}

function currentDecision(coding: Coding, code: string): CodeDecision | undefined {
  const row = codeRows(coding).find((candidate) => candidate.code === code)
  return row && asDecision(row)
}

export function decide(coding: Coding, code: string, answer: Partial<CodeDecision>): Work {
  const current = currentDecision(coding, code)
  return current ? record(coding, { ...current, ...answer }) : coding.work
}

export type NewCode = TitledCode & Pick<CodeDecision, 'poa' | 'evidence' | 'source'>

const samePassage = (one: Passage, other: Passage): boolean =>
  one.documentId === other.documentId && one.start === other.start && one.end === other.end

/** A code that is listed already is included, and gains the evidence. */
export function addCode(coding: Coding, added: NewCode): Work {
  const current = currentDecision(coding, added.code)
  if (!current) return record(coding, { ...added, decision: 'include' })
  const fresh = added.evidence.filter((passage) => !current.evidence.some((known) => samePassage(known, passage)))
  return record(coding, {
    ...current,
    decision: 'include',
    reason: current.decision === 'include' ? current.reason : undefined,
    poa: current.poa ?? added.poa,
    evidence: [...current.evidence, ...fresh],
  })
}

export function moveCode(coding: Coding, code: string, position: number): Work {
  const billed = billedCodes(coding)
  if (!billed.includes(code)) return coding.work
  const others = billed.filter((other) => other !== code)
  return { ...coding.work, order: others.toSpliced(Math.max(0, position), 0, code) }
}

export function moveBefore(coding: Coding, code: string, before: string): Work {
  const position = billedCodes(coding)
    .filter((other) => other !== code)
    .indexOf(before)
  return position < 0 ? coding.work : moveCode(coding, code, position)
}

export const makePrincipal = (coding: Coding, code: string): Work =>
  moveCode({ ...coding, work: decide(coding, code, { decision: 'include' }) }, code, 0)

/** The new code takes the old one's evidence, POA flag and place, unless it already stands higher. */
export function replaceCode(coding: Coding, code: string, by: NewCode): Work {
  const old = currentDecision(coding, code)
  if (!old || code === by.code) return coding.work
  const poa = by.poa ?? (old.poa === 'exempt' ? null : old.poa)
  let work = addCode(coding, { ...by, poa, source: old.source, evidence: [...old.evidence, ...by.evidence] })
  if (work.order.indexOf(by.code) > work.order.indexOf(code)) work = moveBefore({ ...coding, work }, by.code, code)
  return decide({ ...coding, work }, code, { decision: 'exclude', reason: `Replaced by ${by.code}` })
}

/** An empty reason takes the override back. */
export function overrideWarning({ work }: Coding, { rule, codes, message }: Finding, reason: string): Work {
  const others = work.overrides.filter((override) => !sameFinding(override, { rule, codes }))
  return { ...work, overrides: reason ? [...others, { rule, codes, message, reason }] : others }
}
