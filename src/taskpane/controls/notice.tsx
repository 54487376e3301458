import type { ReactNode } from "react";

/** A message with the buttons that answer it. */
export function Notice({
  intent,
  text,
  children,
}: {
  intent: "error" | "warning";
  text: string;
  children?: ReactNode;
}) {
  return (
    <div role="alert" className={`notice ${intent} stack`}>
      <p>{text}</p>
      {children && <div className="buttons">{children}</div>}
    </div>
  );
}
