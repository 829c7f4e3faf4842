import type { Mounts } from "../mounts";

/** The worker's first message to a host. Each later one is a new list of hosts. */
export interface Order {
  script: string;
  /** Left out when the sandbox is off. */
  walls?: Walls;
}

export interface Walls {
  mounts: Mounts;
  hosts: string[];
  helperFolder: string;
}

export type Notice =
  { kind: "started" } | { kind: "failed"; message: string } | { kind: "connection"; host: string; allowed: boolean };
