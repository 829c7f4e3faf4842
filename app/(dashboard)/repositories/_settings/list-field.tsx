import type { ReactNode } from "react";
import { TextArea } from "@/app/_ui/field";

export function ListField({
  items,
  ...field
}: {
  label: string;
  hint: string;
  name: string;
  items: string[];
}): ReactNode {
  return <TextArea {...field} defaultValue={items.join("\n")} rows={2} className="font-mono sm:text-xs/5" />;
}
