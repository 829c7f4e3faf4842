// Another process, for the bell's test.
import { ring } from "../bell";

ring();
