import { lazy } from '../../shared/memo.ts'
import { readTable } from '../settings/tables.ts'
import { codePattern } from './code-pattern.ts'

export interface Combination {
  /** `hypertension`, `diabetes`, `sepsis` or `combination`. */
  rule: string
  /** The codes that together call for it; the first is the one that it refines. */
  codes: string[]
  /** The code, or stem, that the set should hold. */
  gives: string
  /** The codes of the set that it takes the place of. */
  replaces: string[]
  citation: string
}

const rows = lazy(() =>
  readTable<'rule' | 'when' | 'unless' | 'gives' | 'replaces' | 'citation'>('rules', 'combinations.tsv').map((row) => ({
    ...row,
    when: row.when.split(' + ').map(codePattern),
    unless: codePattern(row.unless),
    replaces: codePattern(row.replaces),
  })),
)

/** The combination codes that a set calls for and lacks, or holds beside a code that they replace. In table order. */
export function combinationsFor(codes: string[]): Combination[] {
  return rows().flatMap(({ rule, when, unless, gives: template, replaces: isReplaced, citation }) => {
    const met: string[] = []
    for (const matches of when) {
      const code = codes.find((one) => matches(one) && !met.includes(one))
      if (!code) return []
      met.push(code)
    }
    if (codes.some(unless)) return []
    const gives = template.replace(/\?/g, (_, index: number) => met[0]?.[index] ?? '')
    const replaces = codes.filter((code) => isReplaced(code) && !code.startsWith(gives))
    return replaces.length || !codes.some((code) => code.startsWith(gives))
      ? [{ rule, codes: met, gives, replaces, citation }]
      : []
  })
}
