import { useState } from 'react'
import { type AuthorRole, type CaseDocument, DOCUMENT_TYPES, type DocumentType } from '../../shared/case.ts'
import { call } from '../api.ts'
import { useOpenCase } from '../case/open-case.ts'
import { requireSaved } from '../case/saving.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Field, Select } from '../ui/form.tsx'

const TYPES = Object.fromEntries(DOCUMENT_TYPES.map((type) => [type, type])) as Record<DocumentType, string>
export const AUTHOR_LABELS: Record<AuthorRole, string> = { provider: 'Provider', clinician: 'Other clinician' }

type Details = Omit<CaseDocument, 'id' | 'text'>

const useCaseId = (): string => useOpenCase(({ current }) => current?.id ?? '')

function DetailFields({ details, onChange }: { details: Details; onChange(details: Details): void }) {
  const change = (changes: Partial<Details>) => onChange({ ...details, ...changes })
  return (
    <div className="field-row">
      <Field label="Type">
        <Select value={details.type} options={TYPES} onChange={(type) => change({ type })} />
      </Field>
      <Field label="Author">
        <Select value={details.authorRole} options={AUTHOR_LABELS} onChange={(authorRole) => change({ authorRole })} />
      </Field>
      <Field label="Date">
        <input
          type="date"
          max="9999-12-31"
          value={details.date ?? ''}
          onChange={(event) => change({ date: event.target.value || undefined })}
        />
      </Field>
    </div>
  )
}

export function AddDocumentDialog() {
  const id = useCaseId()
  const [details, setDetails] = useState<Details>({ type: 'Addendum', authorRole: 'provider' })
  const [text, setText] = useState('')

  async function submit(): Promise<void> {
    await requireSaved()
    await call('intake.addDocument', { id, document: { ...details, text } })
  }

  async function readFile(): Promise<void> {
    const read = await call('intake.readDocument')
    if (!read) return
    setText(read.text)
    setDetails({
      type: read.type ?? details.type,
      authorRole: read.authorRole ?? details.authorRole,
      date: read.date ?? details.date,
    })
  }

  const fromFile = (
    <>
      <button type="button" onClick={readFile}>
        Read from a file
      </button>
      <span className="spacer" />
    </>
  )
  return (
    <FormDialog title="Add a document" submitLabel="Add and code" otherActions={fromFile} onSubmit={submit}>
      <DetailFields details={details} onChange={setDetails} />
      <Field label="Text" hint="The text cannot be changed once it is added. Your decisions stay as they are.">
        <textarea data-autofocus rows={12} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </FormDialog>
  )
}

export function DescribeDocumentDialog({ shown: { id: documentId, type, authorRole, date } }: { shown: CaseDocument }) {
  const id = useCaseId()
  const [details, setDetails] = useState<Details>({ type, authorRole, date })
  const submit = () => requireSaved().then(() => call('intake.describeDocument', { id, documentId, details }))
  return (
    <FormDialog title="Document details" submitLabel="Save" onSubmit={submit}>
      <DetailFields details={details} onChange={setDetails} />
      <small>Only a provider's text supports a diagnosis, so a change of author codes the case again.</small>
    </FormDialog>
  )
}
