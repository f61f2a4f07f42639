import { useState } from 'react'
import { type AuthorRole, DOCUMENT_TYPES, type DocumentType } from '../../shared/case.ts'
import { call } from '../api.ts'
import { useOpenCase } from '../case/open-case.ts'
import { requireSaved } from '../case/saving.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Field, Select } from '../ui/form.tsx'

const TYPES = Object.fromEntries(DOCUMENT_TYPES.map((type) => [type, type])) as Record<DocumentType, string>
export const AUTHOR_LABELS: Record<AuthorRole, string> = { provider: 'Provider', clinician: 'Other clinician' }

export function AddDocumentDialog() {
  const id = useOpenCase(({ current }) => current?.id ?? '')
  const [type, setType] = useState<DocumentType>('Addendum')
  const [authorRole, setAuthorRole] = useState<AuthorRole>('provider')
  const [date, setDate] = useState('')
  const [text, setText] = useState('')

  async function submit(): Promise<void> {
    await requireSaved()
    await call('intake.addDocument', { id, document: { type, authorRole, date: date || undefined, text } })
  }

  const fromFile = (
    <>
      <button type="button" onClick={async () => setText((await call('intake.readDocument')) ?? text)}>
        Read from a file
      </button>
      <span className="spacer" />
    </>
  )
  return (
    <FormDialog title="Add a document" submitLabel="Add and code" otherActions={fromFile} onSubmit={submit}>
      <div className="field-row">
        <Field label="Type">
          <Select value={type} options={TYPES} onChange={setType} />
        </Field>
        <Field label="Author">
          <Select value={authorRole} options={AUTHOR_LABELS} onChange={setAuthorRole} />
        </Field>
        <Field label="Date">
          <input type="date" max="9999-12-31" value={date} onChange={(event) => setDate(event.target.value)} />
        </Field>
      </div>
      <Field label="Text" hint="A document cannot be changed once it is added. Your decisions stay as they are.">
        <textarea data-autofocus rows={12} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </FormDialog>
  )
}
