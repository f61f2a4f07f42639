import { evidenceAt, type ProposedCode } from '../../shared/coding.ts'
import type { Engine } from './engine.ts'

export const offlineEngine: Engine = async ({ note, book }) => {
  const lower = note.text.toLowerCase()
  const codes = new Map<string, ProposedCode>()
  for (const term of book.subterms('index', null)) {
    const start = lower.indexOf(term.title.split(',')[0]?.toLowerCase() ?? '')
    const entry = term.code ? book.entry(term.code) : undefined
    if (start < 0 || !entry?.billable) continue
    const evidence = [evidenceAt(note.text, { start, end: start + (term.title.split(',')[0]?.length ?? 0) })]
    const poa = note.setting === 'inpatient' ? 'Y' : null
    codes.set(entry.code, {
      code: entry.code,
      title: entry.title,
      decision: 'include',
      confidence: 0.5,
      poa,
      reason: 'Index main term',
      evidence,
    })
  }
  return { status: 'complete', principal: [...codes.keys()][0] ?? null, codes: [...codes.values()] }
}
