import { formatCode } from '../../shared/code.ts'
import type { Finding } from '../../shared/coding.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { readSitePolicy } from '../settings/site-policy.ts'
import { combinations, guidelineConflicts } from './conflicts.ts'
import { excludes1 } from './excludes1.ts'
import { moreSpecific, notChecked, optionalCodes } from './hints.ts'
import { externalCause, seventhCharacterMatch } from './injuries.ts'
import { bothSides, unspecifiedSide } from './laterality.ts'
import { mandatoryPartners } from './partners.ts'
import { ageConflicts, sexConflicts, trimesterMatch } from './patient.ts'
import { codeFirstOrder, firstPlace, principal } from './placement.ts'
import type { CodeSet, Rule } from './rule.ts'
import { billable, duplicates, poaFlags, releaseDate } from './validity.ts'

export { excludes1Pairs } from './excludes1.ts'
export { mayComeFirst } from './placement.ts'
export type { CodeSet } from './rule.ts'

/** Where two rules see one fault, the earlier one reports it. */
const RULES: Rule[] = [
  releaseDate,
  billable,
  duplicates,
  principal,
  poaFlags,
  combinations,
  guidelineConflicts,
  excludes1,
  codeFirstOrder,
  firstPlace,
  mandatoryPartners,
  externalCause,
  seventhCharacterMatch,
  ageConflicts,
  sexConflicts,
  trimesterMatch,
  unspecifiedSide,
  bothSides,
  optionalCodes,
  moreSpecific,
  notChecked,
]

const SEVERITIES = ['error', 'warning', 'hint']

/** A code's hints wait until its faults are fixed, and a pair that two rules forbid is reported once. */
function repeats(finding: Finding, earlier: Finding): boolean {
  if (!finding.codes.length || !finding.codes.every((code) => earlier.codes.includes(code))) return false
  if (finding.severity === 'hint') {
    return earlier.severity !== 'hint' || (finding.rule === 'more-specific' && earlier.rule === 'laterality')
  }
  const labels = new Set(earlier.fixes?.map(({ label }) => label))
  return finding.codes.length > 1 && Boolean(finding.fixes?.some(({ label }) => labels.has(label)))
}

/** A dot in the wrong place stays there: the ICD-9 fall E888.9 must not become the metabolic disorder E88.89. */
const asGiven = (typed: string): string =>
  [-1, 3].includes(typed.trim().indexOf('.')) ? formatCode(typed) : typed.trim().toUpperCase()

/** Everything that a payer or an auditor could object to in a code set, errors first. */
export function checkCodes(book: CodeBook, set: CodeSet, policy = readSitePolicy()): Finding[] {
  const given = set.codes.map(asGiven)
  const codes = [...new Set(given)].filter((code) => book.entry(code))
  const claim = { ...set, book, policy, given, codes }
  return RULES.flatMap((rule) => rule(claim))
    .sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity))
    .filter((finding, index, all) => !all.slice(0, index).some((earlier) => repeats(finding, earlier)))
}
