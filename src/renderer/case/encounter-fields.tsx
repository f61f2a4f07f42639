import { CalendarClock } from 'lucide-react'
import type { Case, CaseEncounter } from '../../shared/case.ts'
import { CommitInput, Field, Select } from '../ui/form.tsx'
import { formatDate } from '../ui/format.ts'
import { edit } from './open-case.ts'

export const ACCOUNT_FIELD_ID = 'account-number'

const KINDS = { inpatient: 'Inpatient', outpatient: 'Outpatient', emergency: 'Emergency' }
const SEXES = { '': '–', F: 'F', M: 'M' }

const change = (label: string, value: string, changes: Partial<CaseEncounter>): void =>
  edit(value ? `Set ${label} to ${value}` : `Cleared ${label}`, ({ work }) => ({
    ...work,
    encounter: { ...work.encounter, ...changes },
  }))

interface Props {
  encounter: CaseEncounter
}

export function AccountField({ encounter, id }: Props & { id?: string }) {
  return (
    <Field label="Account number">
      <CommitInput
        id={id}
        className="account"
        maxLength={100}
        value={encounter.accountNumber ?? ''}
        onCommit={(typed) => change('the account number', typed, { accountNumber: typed || undefined })}
      />
    </Field>
  )
}

function DateField({ encounter, label, name }: Props & { label: string; name: 'admitDate' | 'dischargeDate' }) {
  return (
    <Field label={label}>
      <CommitInput
        type="date"
        max="9999-12-31"
        value={encounter[name] ?? ''}
        onCommit={(date) => change(`the ${label.toLowerCase()}`, date, { [name]: date || undefined })}
      />
    </Field>
  )
}

export function DischargeField({ encounter }: Props) {
  const label = encounter.setting === 'inpatient' ? 'Discharge date' : 'Date of service'
  return <DateField encounter={encounter} name="dischargeDate" label={label} />
}

export function EncounterFields({ encounter }: Props) {
  const { setting, emergency, sex, age } = encounter
  return (
    <>
      <AccountField encounter={encounter} id={ACCOUNT_FIELD_ID} />
      <Field label="Setting">
        <Select
          value={setting === 'outpatient' && emergency ? 'emergency' : setting}
          options={KINDS}
          onChange={(kind) =>
            change('the setting', kind, {
              setting: kind === 'inpatient' ? kind : 'outpatient',
              emergency: kind === 'emergency',
            })
          }
        />
      </Field>
      <Field label="Sex">
        <Select value={sex ?? ''} options={SEXES} onChange={(sex) => change('sex', sex, { sex: sex || undefined })} />
      </Field>
      <Field label="Age">
        <CommitInput
          type="number"
          className="age"
          min={0}
          max={124}
          value={String(age ?? '')}
          onCommit={(typed) => change('age', typed, { age: typed ? Number(typed) : undefined })}
        />
      </Field>
      {setting === 'inpatient' && <DateField encounter={encounter} name="admitDate" label="Admission date" />}
      <DischargeField encounter={encounter} />
    </>
  )
}

/** A date such as 03/04/2026 is never guessed, so the coder picks one of its readings. */
export function PossibleDates({ current: { possibleDates = [], work } }: { current: Case }) {
  if (work.encounter.dischargeDate || !possibleDates.length) return null
  const label = work.encounter.setting === 'inpatient' ? 'the discharge date' : 'the date of service'
  return (
    <div className="callout warning">
      <CalendarClock />
      <div>As the note writes it, {label} can mean either day. Which is it?</div>
      {possibleDates.map((date) => (
        <button type="button" key={date} onClick={() => change(label, date, { dischargeDate: date })}>
          {formatDate(date)}
        </button>
      ))}
    </div>
  )
}
