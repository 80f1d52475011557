import type { Route } from "../route.js";
import { EVENT_ROUTES } from "./events.js";
import { HISTORY_ROUTES } from "./history.js";
import { QUESTION_ROUTES } from "./questions.js";
import { SESSION_ROUTES } from "./sessions.js";
import { TURN_ROUTES } from "./turns.js";

export const ROUTES: readonly Route[] = [
  ...SESSION_ROUTES,
  ...TURN_ROUTES,
  ...QUESTION_ROUTES,
  ...EVENT_ROUTES,
  ...HISTORY_ROUTES,
];
