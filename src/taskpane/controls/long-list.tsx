import { type ReactNode, useState } from "react";
import { formatCount } from "../../design/refusal";
import { TextField } from "./fields";

const MAX_SHOWN = 20;

interface Props<T> {
  items: T[];
  /** Plural, as in "terms". */
  noun: string;
  nameOf(item: T): string;
  children(item: T): ReactNode;
}

/** Shows the top of a list, with a search box when there is more. */
export function LongList<T>({ items, noun, nameOf, children }: Props<T>) {
  const [search, setSearch] = useState("");
  if (items.length <= MAX_SHOWN) return items.map(children);
  const found = items.filter((item) => nameOf(item).toLowerCase().includes(search.toLowerCase()));
  const shown = found.slice(0, MAX_SHOWN);
  return (
    <>
      <TextField
        label={`Find ${noun}`}
        hint={`Showing ${shown.length} of ${formatCount(items.length)}.`}
        value={search}
        onChange={setSearch}
      />
      {shown.map(children)}
    </>
  );
}
