import { Tab, TabList, type TabListProps } from "@fluentui/react-components";
import type { KeyboardEvent } from "react";

interface Props<T extends string> {
  label: string;
  tabs: Record<T, string>;
  selected: T;
  onSelect(tab: T): void;
  appearance?: TabListProps["appearance"];
}

function moveFocus({ key, currentTarget }: KeyboardEvent<HTMLElement>) {
  const tabs = [...currentTarget.querySelectorAll<HTMLElement>("[role=tab]")];
  const index = tabs.indexOf(document.activeElement as HTMLElement);
  const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
  if (target !== undefined) tabs.at(target)?.focus();
}

/** Fluent's own arrow keys are switched off: they add hidden focusable elements, a serious fault by WCAG's rules. */
export function Tabs<T extends string>({ label, tabs, selected, onSelect, appearance }: Props<T>) {
  return (
    <TabList
      data-tabster={undefined}
      size="small"
      appearance={appearance}
      aria-label={label}
      selectedValue={selected}
      onTabSelect={(_, { value }) => onSelect(value as T)}
      onKeyDown={moveFocus}
    >
      {Object.entries<string>(tabs).map(([value, text]) => (
        <Tab key={value} value={value} tabIndex={value === selected ? 0 : -1}>
          {text}
        </Tab>
      ))}
    </TabList>
  );
}
