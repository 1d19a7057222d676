package api

// MaxWaitSeconds keeps a wait well inside the time-outs of clients, proxies and the server.
const MaxWaitSeconds = 20

// Wait lets a server hold a request until there is news.
type Wait struct {
	WaitSeconds int `query:"wait_seconds" minimum:"0" maximum:"20" doc:"How long the server may wait for news. One that does not wait answers at once, with Retry-After."`
}

// ChangeQuery asks for news since a cursor.
type ChangeQuery struct {
	After string `query:"after" doc:"The cursor of the last answer. Without it, the answer comes at once."`
	Wait
}

// Change says whether there is news.
type Change struct {
	Cursor string `json:"cursor" doc:"If it differs from after, read again. Send it as the next after."`
}
