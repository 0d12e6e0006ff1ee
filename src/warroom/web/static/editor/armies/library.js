// The page of saved armies.

import { redrawPart, setUpKept } from "../../js/kept.js";
import { offerImport } from "../importing.js";

const redraw = () => redrawPart("kept");

setUpKept(redraw);
offerImport("army-drafts", redraw);
