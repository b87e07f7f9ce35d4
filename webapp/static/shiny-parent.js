// The transport inside a Shiny module: this page is framed by a Shiny app, and uses its socket.

const { input, message } = frameElement.dataset;

export const DELAYED = "Waiting for the server…";

export async function connect({ opened, replied, lost }) {
  await parent.Shiny.initializedPromise;
  parent.Shiny.addCustomMessageHandler(message, (reply) => replied(reply));
  parent.jQuery(parent.document).on("shiny:connected", opened);
  parent.jQuery(parent.document).on("shiny:disconnected", () => lost("Disconnected."));
  opened();
}

export const view = (request) => parent.Shiny.setInputValue(input, request, { priority: "event" });

export const forgetFile = () => {};

const refuse = () => Promise.reject(new Error("This needs the full app."));
export { refuse as exportFile, refuse as qr, refuse as read };
