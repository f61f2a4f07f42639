import type { Command } from 'commander'
import type { ReleaseInfo } from '../../shared/book.ts'
import { formatTable, printLine } from './output.ts'

function describe({ id, from, to, billableCodes, parts }: ReleaseInfo): string {
  const rows = parts.map(({ label, edition, borrowed }) => [
    '',
    label,
    edition ?? 'missing',
    borrowed ? 'borrowed' : '',
  ])
  return `${id}: ${from} to ${to}, ${billableCodes.toLocaleString('en-US')} billable codes\n${formatTable(rows)}`
}

export function addReferenceCommand(program: Command): void {
  const reference = program.command('reference').description('manage the installed ICD-10-CM releases')
  const print = (release: ReleaseInfo, json?: boolean) => printLine(json ? JSON.stringify(release) : describe(release))

  reference
    .command('install')
    .argument('<source>', 'a folder or zip of the official files')
    .option('--json', 'print JSON Lines')
    .action(async (source: string, { json }: { json?: boolean }) => {
      const { installRelease } = await import('../reference/import/install.ts')
      const { readSourceFiles } = await import('../reference/import/source-files.ts')
      await print(await installRelease(readSourceFiles(source), console.error), json)
    })

  reference
    .command('list')
    .option('--json', 'print JSON Lines')
    .action(async ({ json }: { json?: boolean }) => {
      const { listReleases } = await import('../reference/releases.ts')
      for (const release of listReleases()) await print(release, json)
    })
}
