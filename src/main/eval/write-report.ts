import writeFileAtomic from 'write-file-atomic'
import type { Report } from '../../shared/evaluation/report.ts'
import { Failure, messageOf } from '../../shared/failure.ts'

export async function writeReport(path: string, report: Report, format: 'html' | 'json'): Promise<void> {
  const text =
    format === 'json' ? `${JSON.stringify(report, null, 2)}\n` : (await import('./report-html.ts')).reportAsHtml(report)
  await writeFileAtomic(path, text).catch((error) => {
    throw new Failure(`The report cannot be written to ${path} (${messageOf(error)}). Choose another place.`)
  })
}
