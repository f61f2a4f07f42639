import { Command as Picker } from 'cmdk'
import { useState } from 'react'
import type { SearchResult } from '../../shared/book.ts'
import type { TitledCode } from '../../shared/case.ts'
import { useOpenCase } from '../case/open-case.ts'
import { closeDialog, Dialog } from '../ui/dialog.tsx'
import { Problem } from '../ui/form.tsx'
import { useRequest } from '../ui/use-request.ts'

const MAX_QUERY_LENGTH = 500

interface CodeSearchProps {
  title: string
  /** The words that the chosen code will have as evidence. They are also the first search. */
  words?: string
  /** Until something is typed, offers the codes under or beside this one. */
  around?: string
  /** Gets a billable code. */
  onChoose(chosen: TitledCode): unknown
}

export function CodeSearchDialog({ title, words = '', around, onChoose }: CodeSearchProps) {
  const date = useOpenCase(({ current }) => current?.work.encounter.dischargeDate)
  const [query, setQuery] = useState(words.replace(/\s+/g, ' ').slice(0, MAX_QUERY_LENGTH))
  const [stem, setStem] = useState(around)
  const [marked, setMarked] = useState('')
  const { value = [], problem, stale } = useRequest('book.search', { date, query, around: stem })
  const highlighted = (value.find(({ code }) => code === marked) ?? value[0])?.code

  const nothingYet = stale ? 'Searching…' : 'No code matches. Try fewer or other words.'

  function choose({ code, title, billable }: SearchResult): void {
    // Enter can outrun the search, and must not pick a result for the letters typed before.
    if (stale) return
    if (billable) {
      closeDialog()
      void Promise.try(onChoose, { code, title })
    } else {
      setStem(code)
      setQuery('')
    }
  }

  return (
    <Dialog title={title}>
      <Picker
        className="picker"
        label="Search the code book"
        shouldFilter={false}
        value={highlighted}
        onValueChange={setMarked}
      >
        <Picker.Input
          placeholder={stem ? `Choose a code near ${stem}, or search` : 'A condition, an abbreviation or a code'}
          maxLength={MAX_QUERY_LENGTH}
          value={query}
          onValueChange={(typed) => {
            setQuery(typed)
            setMarked('')
          }}
        />
        <Picker.List aria-busy={stale}>
          {value.map((result) => (
            <Picker.Item key={result.code} value={result.code} onSelect={() => choose(result)}>
              <code className="picker-lead">{result.code}</code>
              <span className="spacer">
                {result.title}
                {result.why && <small className="clip">{result.why}</small>}
              </span>
              {!result.billable && <span className="badge">Needs more characters</span>}
            </Picker.Item>
          ))}
        </Picker.List>
        {!value.length && !problem && (
          <p className="empty">{query.trim() ? nothingYet : 'Type to search the code book.'}</p>
        )}
      </Picker>
      <Problem>{problem}</Problem>
      {words && <small className="picker-note clip">Evidence: “{words}”</small>}
    </Dialog>
  )
}
