import { showGuideline, showTabular } from './commands.tsx'

const GUIDELINE_NUMBER = /(Appendix I|\b[IV]+(?:\.\w+)*\b)/
const TABULAR_PLACE = /(?<= at )(.+)$/

/** A finding's source, in which each guideline section and Tabular page is a link. */
export function Citation({ text }: { text: string }) {
  const isGuideline = text.startsWith('Official Guidelines')
  const open = isGuideline ? showGuideline : showTabular
  const parts = isGuideline
    ? text.split(GUIDELINE_NUMBER)
    : text.startsWith('Tabular List')
      ? text.split(TABULAR_PLACE)
      : [text]
  return (
    <small>
      {parts.map((part, position) =>
        position % 2 ? (
          <button type="button" key={part} className="link" onClick={() => open(part)}>
            {part}
          </button>
        ) : (
          part
        ),
      )}
    </small>
  )
}
