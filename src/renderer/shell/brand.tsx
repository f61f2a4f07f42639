/** The mark is a lead term with its subterms, as the Index sets them. */
export function Brand() {
  return (
    <span className="brand">
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <rect width="20" height="20" rx="5" />
        <path d="M5 6h10M8 10h7M11 14h4" />
      </svg>
      Leadterm
    </span>
  )
}
