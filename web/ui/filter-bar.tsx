// The controls that choose which strings the table lists.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { Menu, type Parent, Checkbox } from "./basics.tsx";
import { formatStrings } from "./format.ts";
import { type Listing, NO_USE } from "./listing.ts";
import type { ShownMap } from "./shown.ts";
import { WORDS } from "./words.ts";

type Choice = [value: string, label: string];

type MenuProps = {
  listing: Listing;
  filter: "use" | "encoding" | "finding";
  /** The words for the choice that turns the filter off. */
  any: string;
  choices: Choice[];
};

function FilterMenu({ listing, filter, any, choices }: MenuProps) {
  return (
    <Menu
      id={filter}
      label={any}
      value={listing.filters.value[filter]}
      choices={[["", any], ...choices]}
      onChange={(value) => listing.filter({ [filter]: value })}
    />
  );
}

type Props = Parent & { map: ShownMap; listing: Listing; listed: number[] };

export function FilterBar({ map: { page }, listing, listed, children }: Props) {
  const filters = listing.filters.value;
  const encodings = useMemo(() => [...new Set(page.rows.map((row) => row.encoding))], [page]);
  const findings = page.findings.filter(({ ids }) => ids.length > 0);

  // Once a finding is mended, its filter would list nothing.
  const isMended = filters.finding !== "" && !findings.some(({ rule }) => rule === filters.finding);
  useLayoutEffect(() => {
    if (isMended) listing.filters.value = { ...filters, finding: "" };
  });

  const choicesOfUse: Choice[] = [...Object.entries(page.use_names), [NO_USE, WORDS.noUse]];
  const choicesOfEncoding = encodings.map((encoding): Choice => [encoding, encoding]);
  const choicesOfFinding = findings.map(({ rule, title }): Choice => [rule, title]);
  return (
    <div class="controls">
      <input
        id="search"
        type="search"
        placeholder={WORDS.search}
        aria-label={WORDS.search}
        value={filters.search}
        onInput={(event) => listing.filter({ search: event.currentTarget.value })}
      />
      <Checkbox
        id="text-only"
        checked={filters.isInTextOnly}
        onChange={(isInTextOnly) => listing.filter({ isInTextOnly })}
      >
        {WORDS.inTextOnly}
      </Checkbox>
      <FilterMenu listing={listing} filter="use" any={WORDS.anyUse} choices={choicesOfUse} />
      <FilterMenu
        listing={listing}
        filter="encoding"
        any={WORDS.anyEncoding}
        choices={choicesOfEncoding}
      />
      <FilterMenu
        listing={listing}
        filter="finding"
        any={WORDS.anyFinding}
        choices={choicesOfFinding}
      />
      {page.is_map && (
        <Checkbox
          id="past"
          checked={filters.isPast}
          onChange={(isPast) => listing.filter({ isPast })}
        >
          {WORDS.forcesStrx}
        </Checkbox>
      )}
      {children}
      <Checkbox
        id="codes"
        checked={listing.showsCodes.value}
        onChange={(showsCodes) => (listing.showsCodes.value = showsCodes)}
      >
        {WORDS.showCodes}
      </Checkbox>
      {filters.only && (
        <button class="chip" title={WORDS.showAll} onClick={() => listing.filter({ only: null })}>
          {filters.only.label} ✕
        </button>
      )}
      <span id="count" class="hint" role="status">
        {listed.length > 0 ? formatStrings(listed.length) : WORDS.noMatch}
      </span>
    </div>
  );
}
