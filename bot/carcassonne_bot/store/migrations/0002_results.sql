-- Searches read a bounded stretch of one of these.
CREATE INDEX finished_games_by_guild ON games (guild_id, ended_at) WHERE status = 'finished';
CREATE INDEX finished_games_by_channel ON games (channel_id, ended_at) WHERE status = 'finished';
CREATE INDEX results_disputed_first ON results (guild_id, disputed, number)
    WHERE number IS NOT NULL;
CREATE INDEX real_table_results ON results (guild_id, at) WHERE recorder IS NOT NULL;
CREATE INDEX placings_by_total ON placings (player_id, total);

-- Ratings that were worked out while this count changed are out of date.
ALTER TABLE guilds ADD COLUMN results_struck INTEGER NOT NULL DEFAULT 0;
