import { drop } from "./drop.js";

drop().then((height) => postMessage(height));
