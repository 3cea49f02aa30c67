export { startResults } from "../search/results.js";
