import './export.css'
import { TriangleAlert } from 'lucide-react'
import type { ExportRequest } from '../../shared/contract/export.ts'
import { EXPORT_FILE_TYPES, EXPORT_FORMATS, type OmittedCode } from '../../shared/export.ts'
import { call } from '../api.ts'
import { changeSettings, useSettings } from '../settings/settings.ts'
import { announce } from '../shell/notices.tsx'
import { closeDialog, Dialog } from '../ui/dialog.tsx'
import { Form, Problem } from '../ui/form.tsx'
import { count } from '../ui/format.ts'
import { useRequest } from '../ui/use-request.ts'
import { choose } from '../worklist/worklist.ts'

function Omitted({ codes }: { codes: OmittedCode[] }) {
  return (
    <div className="callout warning omitted" role="status">
      <TriangleAlert />
      <div>
        <strong>This format leaves out {count(codes.length, 'code')}</strong>
        <ul className="bullets">
          {codes.map(({ accountNumber, code, reason }) => (
            <li key={`${accountNumber} ${code} ${reason}`}>
              {accountNumber}: <code>{code}</code> {reason}
            </li>
          ))}
        </ul>
      </div>
    </div>
  )
}

export function ExportDialog({ title, ...cases }: { title: string } & Pick<ExportRequest, 'caseIds' | 'version'>) {
  const { exportFormat: format, markExemptOnPaper } = useSettings()
  const request = { ...cases, format, markExemptOnPaper }
  const { value: file, problem, stale } = useRequest('export.preview', request)

  function finish(news: string): void {
    announce(news)
    choose(cases.caseIds ?? [], false)
    closeDialog()
  }

  async function save(): Promise<void> {
    const path = await call('export.save', request)
    if (path) finish(`Exported to ${path}`)
  }

  const actions = (
    <>
      <small className="spacer clip">{file?.fileName}</small>
      <button
        type="button"
        disabled={!file || format === 'xlsx' || format === 'pdf'}
        onClick={() => call('export.copy', request).then(() => finish('Copied to the clipboard.'))}
      >
        Copy
      </button>
      <button type="submit" className="primary" disabled={!file}>
        Save file
      </button>
    </>
  )
  return (
    <Dialog title={title} size="wide">
      <Form className="export" onSubmit={save} actions={actions}>
        <fieldset aria-label="Format">
          {EXPORT_FORMATS.map((choice) => (
            <label key={choice} className="check">
              <input
                type="radio"
                name="format"
                checked={choice === format}
                data-autofocus={choice === format || undefined}
                onChange={() => changeSettings({ exportFormat: choice })}
              />
              {EXPORT_FILE_TYPES[choice].label}
            </label>
          ))}
        </fieldset>
        <div className="export-preview">
          {format === 'ub04' && (
            <label className="check">
              <input
                type="checkbox"
                checked={markExemptOnPaper}
                onChange={(event) => changeSettings({ markExemptOnPaper: event.target.checked })}
              />
              Mark POA-exempt codes with 1, as some payers ask
            </label>
          )}
          <Problem>{problem}</Problem>
          {file && file.omitted.length > 0 && <Omitted codes={file.omitted} />}
          <textarea aria-label="Preview" aria-busy={stale} readOnly wrap="off" value={file?.preview ?? ''} />
        </div>
      </Form>
    </Dialog>
  )
}
