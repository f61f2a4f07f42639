import type { CaseEncounter } from '../../shared/case.ts'
import { createCase } from './cases.ts'
import type { Store } from './store.ts'

const MAX_TITLE_LENGTH = 80

const titleOf = (text: string): string =>
  (/^[ \t]*(?:patient(?: name)?|name):[ \t]*(\S+(?: \S+)*)/im.exec(text)?.[1] ?? /\S.*/.exec(text)?.[0] ?? '').trim()

export function caseFromNote(store: Store, note: Partial<CaseEncounter> & { text: string }, title?: string): string {
  const { text, setting = 'inpatient', ...stated } = note
  const type = setting === 'inpatient' ? 'Discharge summary' : 'Visit note'
  const name = (title ?? titleOf(text)).slice(0, MAX_TITLE_LENGTH)
  return createCase(store, name, { ...stated, setting }, { type, authorRole: 'provider', text })
}
