// A page of a Vite project. Its worker drops a ball too.
import { drop } from "./drop.js";

console.log("page", await drop());
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => console.log("worker", data);
