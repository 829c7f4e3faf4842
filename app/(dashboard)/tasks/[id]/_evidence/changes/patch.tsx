"use client";

import dynamic from "next/dynamic";
import { Pending } from "../pending";

/** A patch that has no stored files behind it. Like any diff, its code loads when it is shown. */
export const Patch = dynamic(() => import("./patch-files").then((module) => module.PatchFiles), {
  ssr: false,
  loading: () => <Pending />,
});
