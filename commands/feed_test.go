package commands_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"redlab/commands"
)

// Brief commands in a pipeline share a reading of the clock, which must never be far behind.
func TestTimePassesInAndBetweenPipelines(t *testing.T) {
	client := commands.New(commands.Options{}).NewClient(commands.ClientOptions{})
	lastReply := func(pipeline string) (reply string) {
		for input := []byte(pipeline); len(input) > 0; {
			input, _ = client.Feed(input)
			reply = strings.TrimSpace(string(client.TakeOutput(nil)))
		}
		return reply[strings.LastIndexByte(reply, '\n')+1:]
	}
	// A command's first calls are timed, and so share nothing.
	lastReply(strings.Repeat("SET k v\nPTTL k\n", 2000))

	const start, end = "SET k v PX 100000\n", "PTTL k\n"
	for name, pipelines := range map[string][]string{
		"a slow command":      {start + "EVAL 'for i = 1, 1e6 do end' 0\n" + end},
		"many brief commands": {start + strings.Repeat("SET other "+strings.Repeat("x", 4000)+"\n", 5000) + end},
		"a pause":             {start, end},
	} {
		var reply string
		for _, pipeline := range pipelines {
			time.Sleep(2 * time.Millisecond)
			reply = lastReply(pipeline)
		}
		if left, err := strconv.Atoi(strings.TrimPrefix(reply, ":")); err != nil || left <= 0 || left >= 100000 {
			t.Errorf("after %s, PTTL is %s", name, reply)
		}
	}
}
