import type { SourceFile } from './part.ts'

export const yearOf = (edition: string): number => Number(edition.slice(2, 6))

function yearInName(name: string): number | undefined {
  const fiscal = /FY[ _-]?(?:20)?(\d\d)(?!\d)/i.exec(name)?.[1]
  if (fiscal) return 2000 + Number(fiscal)
  // A fiscal year starts in the October before it.
  const october = /october[\W_]*(?:1[\W_]+)?(20\d\d)/i.exec(name)?.[1]
  if (october) return Number(october) + 1
  const year = name.match(/(?<!\d)20\d\d(?!\d)/g)?.at(-1)
  return year ? Number(year) : undefined
}

/**
 * The edition that a file seems to be, before it is read: `FY2026` or `FY2026-April`.
 * The order file states no date, so its name, or its zip's or folder's, is the only word on it.
 */
export function editionOf({ name, bytes }: SourceFile): string | undefined {
  const steps = name.split(/[/\\]/).reverse()
  const stated = /<version>(20\d\d)</.exec(bytes.toString('latin1', 0, 500))?.[1]
  const year =
    stated ??
    steps
      // A folder counts when it is named for a release, and not when it only holds a date.
      .filter((step, depth) => depth === 0 || /\.zip$|^(FY\W?)?20\d\d(\W(april|update))?$|icd|code/i.test(step))
      .map(yearInName)
      .find(Boolean)
  const isApril = new RegExp(`april[\\W_]*(1[\\W_]+)?${year}|${year}[\\W_](april|update)`, 'i').test(name)
  return year ? `FY${year}${isApril ? '-April' : ''}` : undefined
}
