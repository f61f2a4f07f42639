import type { CaseEncounter } from '../../shared/case.ts'
import type { Reading } from '../note/files/reading.ts'
import { dischargeReadings, statedFacts, statedType } from '../note/stated-facts.ts'
import { createCase } from './cases.ts'
import type { Store } from './store.ts'

const MAX_TITLE_LENGTH = 80

/** The patient's name where the note labels it, or else its first line. */
const titleOf = (text: string): string =>
  (/^[ \t]*(?:patient(?: name)?|name):[ \t]*(\S+(?: \S+)*)/im.exec(text)?.[1] ?? /\S.*/.exec(text)?.[0] ?? '').trim()

/** A file's own fields come before what the note's words state. The coder confirms both in the case's header. */
export function caseFromNote(
  store: Store,
  { note, document, fallback = {}, possibleDates }: Reading,
  title?: string,
): string {
  const { text, ...given } = note
  const { dischargeDate: _onlyPicksARelease, ...implied } = fallback
  const encounter: CaseEncounter = { setting: 'inpatient', ...statedFacts(text), ...implied, ...given }
  const type =
    document?.type ?? statedType(text) ?? (encounter.setting === 'inpatient' ? 'Discharge summary' : 'Visit note')
  const name = (title ?? titleOf(text)).slice(0, MAX_TITLE_LENGTH)
  const first = { type, authorRole: document?.authorRole ?? 'provider', date: document?.date, text }
  const readings = encounter.dischargeDate ? undefined : (possibleDates ?? dischargeReadings(text))
  return createCase(store, name, encounter, first, readings)
}
