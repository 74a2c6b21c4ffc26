/** Which matches are lessons. A lesson is an ordinary match, so all else about it is on the server. */

import { RecentSet } from "../net/storage.js";

export const lessons = new RecentSet("lessons", 20);
