export const WORK_PAGES = { "/": "Queue", "/tasks": "Tasks", "/reviews": "Reviews", "/insights": "Insights" };

export const ADMIN_PAGES = {
  "/repositories": "Repositories",
  "/runners": "Runners",
  "/people": "People",
  "/notifications": "Notifications",
  "/audit": "Audit log",
};

export const OWN_PAGES = { "/account": "Your account", "/tokens": "API tokens", "/api-reference": "API reference" };
