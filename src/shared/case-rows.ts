/** The list that the coder sees: the engines' suggestions with the coder's decisions laid over them. */
import type { Case, CodeDecision, Passage, Run, Suggestion, TitledCode } from './case.ts'
import type { Decision, Poa } from './coding.ts'

export interface CodeRow extends TitledCode {
  /** The coder's decision, or until there is one the engine's. */
  group: Decision
  /** The coder has yet to answer. An engine's exclusion stands without an answer. */
  pending: boolean
  /** A later run offers it, and no run before did. */
  isNew: boolean
  poa: Poa | null
  evidence: Passage[]
  suggestion?: Suggestion
  decision?: CodeDecision
}

export type Coding = Pick<Case, 'runs' | 'work'>

export const isSigned = ({ status }: Pick<Case, 'status'>): boolean => status === 'signed' || status === 'exported'

/** A complete run replaces those before it; one that stopped early only adds to them. */
export const standingRuns = (runs: Run[]): Run[] =>
  runs
    .slice(
      Math.max(
        0,
        runs.findLastIndex(({ status }) => status === 'complete'),
      ),
    )
    .filter(({ status }) => status !== 'failed')

const latestByCode = (runs: Run[]): Map<string, Suggestion> =>
  new Map(runs.flatMap((run) => run.codes).map((suggestion) => [suggestion.code, suggestion]))

const offeredBy = (runs: Run[]): Set<string> =>
  new Set(runs.flatMap((run) => run.codes).flatMap(({ code, decision }) => (decision === 'exclude' ? [] : code)))

/** Billed codes first, in sequence; then those to review; then the excluded. */
export function codeRows({ runs, work }: Coding): CodeRow[] {
  const standing = latestByCode(standingRuns(runs))
  const everSuggested = latestByCode(runs)
  const earlierRuns = runs.filter(({ status }) => status !== 'failed').slice(0, -1)
  const offeredBefore = offeredBy(earlierRuns)
  const decisions = new Map(work.decisions.map((decision) => [decision.code, decision]))

  const rows = [...new Set([...work.order, ...standing.keys(), ...decisions.keys()])].flatMap((code): CodeRow[] => {
    const decision = decisions.get(code)
    const basis = decision ?? standing.get(code)
    if (!basis) return []
    const suggestion = everSuggested.get(code)
    const pending = !decision && basis.decision !== 'exclude'
    const poaIsOpen = work.encounter.setting === 'outpatient' || (!decision && suggestion?.poaUnsettled)
    return [
      {
        code,
        title: basis.title,
        group: basis.decision,
        pending,
        isNew: pending && earlierRuns.length > 0 && !offeredBefore.has(code),
        poa: poaIsOpen ? null : basis.poa,
        evidence: basis.evidence,
        suggestion,
        decision,
      },
    ]
  })
  return (['include', 'review', 'exclude'] as const).flatMap((group) => rows.filter((row) => row.group === group))
}

export const billedRows = (coding: Coding): CodeRow[] => codeRows(coding).filter(({ group }) => group === 'include')

/** The row as a decision, which holds its own copy of the evidence and so outlives the run that found it. */
export const asDecision = (row: CodeRow): CodeDecision => ({
  ...row.decision,
  code: row.code,
  title: row.title,
  decision: row.group === 'include' ? 'include' : 'exclude',
  poa: row.poa,
  evidence: row.evidence,
})
