export const WORK_PAGES = { "/": "Queue", "/tasks": "Tasks", "/reviews": "Reviews", "/insights": "Insights" };

export const ADMIN_PAGES = {
  "/repositories": "Repositories",
  "/people": "People",
  "/notifications": "Notifications",
  "/audit": "Audit log",
};
